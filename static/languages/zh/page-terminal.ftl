# en d849ff
terminals = 终端
# en 5d07bc
terminal-numbered = 终端 { $number }
# en d9920e
terminal-new = 新建终端
# en 36cc81
terminal-stop = 停止
# en 2e9cb2
terminal-watching = 监视中
# en 683b3c
terminal-waiting = 等待中
# en d62c85
terminal-output = 输出
# en 4e13c3
terminal-command = 命令
# en e16838
terminal-first-hint = kubectl get crd 或 help
# en 1f668d
terminal-blocked-hint = 按 Ctrl+C 结束命令
# en 3263ef
terminal-queued = 此终端空闲后将运行（按 + 可另开一个）：{ $line }
# en 2e1790
terminal-file-gone = 文件 { $file } 已不存在。
# en 88f051
terminal-set-up-failed = 一条隐藏的准备命令失败了：{ $line }
# en 46b251
terminal-command-abandoned = 此命令导致引擎停止，已被撤回。
# en 7aaaaa
terminal-undone = 已撤销：集群已恢复到上一条更改命令之前的状态。
# en e366fe
terminal-changed-elsewhere = 另一个标签页更改了集群。
