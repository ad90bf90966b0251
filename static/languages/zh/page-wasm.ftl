# en 65a489
wasm-interrupted = 下载 { $name } 失败。可能是网络中断，或该文件被拦截。
# en c544b2
wasm-status = 服务器对 { $name } 返回了 { $status }。网站可能刚刚更新过。
# en ee72bf
wasm-damaged = { $name } 已损坏，或浏览器版本过旧。浏览器提示：{ $message }
# en ada3d1
wasm-absent = 此浏览器不支持 WebAssembly，或已将其关闭（例如处于锁定模式）。
# en 45096f
wasm-forbidden = 此网站的 Content-Security-Policy 禁止了 WebAssembly。其 script-src 需要包含 'wasm-unsafe-eval'。
