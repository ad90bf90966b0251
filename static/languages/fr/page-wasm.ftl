# en 65a489
wasm-interrupted = Le téléchargement de { $name } a échoué. Le réseau est peut-être coupé, ou quelque chose bloque le fichier.
# en c544b2
wasm-status = Le serveur a répondu { $status } pour { $name }. Le site vient peut-être d’être mis à jour.
# en ee72bf
wasm-damaged = { $name } est endommagé, ou ce navigateur est trop ancien. Le navigateur indique : { $message }
# en ada3d1
wasm-absent = Ce navigateur n’a pas WebAssembly, ou il est désactivé, comme en mode Isolement.
# en 45096f
wasm-forbidden = La Content-Security-Policy du site interdit WebAssembly. Son script-src doit contenir 'wasm-unsafe-eval'.
