# en 596f35
engine-new-version = Playground 的新版本已就绪。
# en 3a799f
engine-cluster-lost = 无法重建集群，因此以空集群启动。你的文件完好无损。
# en 819040
engine-objects-left-out = 有 { $count } 个已保存的对象被略过，因为没有 CRD 定义它们的类别。
# en 3fa421
engine-object-loops = 已停止 { $controller } 对 { $resource }/{ $name } 的处理：连续 { $count } 次调谐后它每次都再次变化。可能是两个循环在互相抵消，或一个循环在不断触发自己。下一次更改会重新启动它。
# en b3e944
engine-controllers-loop = 已停止 { $controller } 对 { $resource }/{ $name } 的处理：{ $count } 次调谐之后控制器仍在忙碌。可能有循环在无休止地给自己制造工作。下一次更改会重新启动它。
# en 35cb82
engine-timed-out = 引擎在 { $seconds } 秒内没有响应，已重启。你的工作完好无损。
# en c79ff2
engine-crashed-with = 引擎已停止（{ $message }）并已重启。你的工作完好无损。
# en adb457
engine-crashed = 引擎已停止并已重启。你的工作完好无损。
# en d2c0c5
engine-no-worker = 引擎无法启动：缺少 worker.js，或此网站或浏览器不允许使用 Worker。
# en 777b78
engine-cannot-start = 引擎无法启动。{ $message }
# en b90aa8
engine-silent = 引擎无法启动：没有响应。
