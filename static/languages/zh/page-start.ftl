# en d4f276
start-loading = 正在加载 Playground…
# en 79185e
start-requirements = 它借助 JavaScript 和 WebAssembly 在浏览器中运行，需要 Chrome 或 Edge 111、Firefox 121、Safari 16.4 或更高版本。
# en cd52e2
start-failed = Playground 无法启动。
# en d5ad92
start-reload = 重新加载
# en 3fb542
start-script-missing = 缺少某个脚本，或浏览器版本过旧。浏览器提示：{ $message }
