wasm-interrupted = The download of { $name } failed. The network may be down, or something may block the file.
wasm-status = The server answered { $status } for { $name }. The site may just have been updated.
wasm-damaged = { $name } is damaged, or this browser is too old for it. The browser says: { $message }
wasm-absent = This browser has no WebAssembly, or it is switched off, as in Lockdown Mode.
wasm-forbidden = The site's Content-Security-Policy forbids WebAssembly. Its script-src needs 'wasm-unsafe-eval'.
