# en 93f105
language-name = Français
