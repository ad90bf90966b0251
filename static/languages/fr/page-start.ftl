# en d4f276
start-loading = Chargement du playground…
# en 79185e
start-requirements = Il s’exécute dans votre navigateur, avec JavaScript et WebAssembly : Chrome ou Edge 111, Firefox 121, Safari 16.4, ou plus récent.
# en cd52e2
start-failed = Le playground ne peut pas démarrer.
# en d5ad92
start-reload = Recharger
# en 3fb542
start-script-missing = Un script est introuvable, ou ce navigateur est trop ancien. Le navigateur indique : { $message }
