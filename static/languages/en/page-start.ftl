start-loading = Loading the playground…
start-requirements = It runs in your browser, with JavaScript and WebAssembly: Chrome or Edge 111, Firefox 121, Safari 16.4, or later.
start-failed = The playground cannot start.
start-reload = Reload
start-script-missing = A script is missing, or this browser is too old for it. The browser says: { $message }
