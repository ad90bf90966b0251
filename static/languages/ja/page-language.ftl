# en 93f105
language-name = 日本語
