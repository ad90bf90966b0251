# en 93f105
language-name = 简体中文
