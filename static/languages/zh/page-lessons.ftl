# en 101bff
lesson-region = 课程
# en 831a72
lesson-step-of = 第 { $step } 步，共 { $count } 步
# en eb6aef
lesson-step-titled = 第 { $step } 步：{ $title }
# en b9a49a
lesson-steps = 步骤
# en a06c93
lesson-navigation = 课程导航
# en 93b236
lesson-back = ← 上一步
# en 74ff67
lesson-next = 下一步 →
# en e85dc2
lesson-next-lesson = 下一课 →
# en 64c729
lesson-to-own-work = 回到我的工作 →
# en fbaced
lesson-finished = ✓ 已学完
# en 552c40
lesson-restart = 重新开始这一步
# en b00371
lesson-restart-title = 重新开始这一步：集群和课程的文件恢复到开始时的状态，你自己的文件会保留
# en f3e3c4
lesson-restart-replaced =
    { $others ->
        [0] 重新开始后，你修改过的 { $name } 已恢复为课程的内容。
       *[other] 重新开始后，你修改过的 { $name } 及另外 { $others } 个文件已恢复为课程的内容。
    }
# en 32bcbc
lesson-open-file = 打开 { $name }
# en b61928
lesson-change-file = 修改 { $name }
# en 1e8084
lesson-act-as = 以 { $user } 的身份操作
# en 911593
lesson-act-as-administrator = 以管理员身份操作
# en 8f0eff
lesson-undo = 撤销上一次更改
# en b29986
lesson-in-terminal = 在终端 { $terminal } 中运行
# en e1698c
lesson-interrupt = 切换到终端 { $terminal }，按 Ctrl+C
# en 18a14a
lesson-look-at-terminal = 查看终端 { $terminal }
# en d62bd0
lesson-task-open = 轮到你了。
# en a21042
lesson-task-done = ✓ 已完成。
# en 33fb74
lesson-task-skipped = 已跳过。
# en d8e49d
lesson-task-hint = 提示
# en 894583
lesson-task-solve = 演示答案
# en 70746e
lesson-load-image = 从 { $host } 加载这张图片（对方会看到你的 IP 地址）
# en 165d84
lesson-unknown = 没有名为“{ $name }”的课程。
# en ec9a38
lesson-not-fetched = 无法加载课程。请检查网络并重新加载页面。
# en d36c20
lesson-untitled-tutorial = 教程
# en d0c232
lesson-hint-failed = 命令执行失败。
# en 12c8d9
lesson-hint-not-yet = 还没完成。
# en 303ba0
lesson-missing-object = { $kind } `{ $name }` 不存在。
# en a7bf38
lesson-missing-object-in-namespace = 命名空间 `{ $namespace }` 中没有 { $kind } `{ $name }`。
# en 10bed2
lesson-missing-deletion = { $kind } `{ $name }` 仍然存在。
# en 054d57
lesson-missing-value = { $kind } `{ $name }` 的 `{ $path }` 是 `{ $found }`，应为 `{ $wanted }`。
# en 2bf016
lesson-missing-field = { $kind } `{ $name }` 缺少 `{ $path }`，其值应为 `{ $wanted }`。
# en e84f88
lesson-missing-removal = { $kind } `{ $name }` 的 `{ $path }` 中仍有 `{ $found }`。
# en eac3c7
lesson-missing-any-value = { $kind } `{ $name }` 未设置 `{ $path }`。
# en 9be211
lesson-missing-apply = 尚未使用 `--server-side --field-manager={ $manager }` 应用 { $kind } `{ $name }`。
# en f52d10
lesson-missing-manager = 尚未使用 `--field-manager={ $manager }` 修改 { $kind } `{ $name }`。
# en 516946
lesson-missing-write = 服务器的 `{ $resource }` 还没有收到这样的更改。
# en 7b35f7
lesson-missing-file = 还没有文件 `{ $name }`。请先用上面的按钮打开它。
# en d5c449
lesson-missing-file-change = `{ $name }` 还没有这一步的修改。请先用上面的按钮修改它。
# en 724a1f
lesson-missing-precondition = 集群已不是这一步所需的状态。点击 ↻ 可将集群和课程的文件恢复到这一步开始时的状态。
# en 4d42fa
lesson-missing-earlier-action = 这个操作依赖于上面尚未完成的操作。
# en ba1be1
lesson-missing-failure = 这一步要演示一次失败，但命令成功了。点击 ↻ 可将集群和课程的文件恢复到这一步开始时的状态。
# en 4597e7
lesson-missing-same-failure = 这一步演示的也是失败，但原因不同。请将命令及其文件与这一步给出的对照，或点击 ↻ 恢复。
# en aedfcd
lesson-missing-output = 终端中还没有出现这条命令应有的输出。
# en 5fcb5d
lesson-missing-watch = 目前没有命令在监视 `{ $resource }`。
# en 4b3eea
lesson-missing-time = 集群的时钟还需要再走 { $seconds } 秒。
# en b55ecc
lesson-missing-check-output = 下面的检查命令应当给出第一段输出，实际给出的却是第二段。
# en 5de89b
lessons-menu = 课程
# en 2406e1
lessons-menu-open = 课程：{ $title }
# en 9c3446
lessons-finished = ✓ 已学完
# en d05c24
lessons-at-step = 学到第 { $step } 步
# en 3d17aa
lessons-yours = 我编写的
# en 3ea9c8
lessons-leave = 回到我的工作
# en 0d6c1b
draft-new = 新建课程
# en 24aa7f
draft-from-work = 用刚才的操作新建课程
# en e748c7
draft-commands-missing = 部分对象来自此处没有记录的命令。课程中只有已记录的命令和已应用的文件，请检查其输出。
# en 3f077a
draft-from-lesson = 编辑本课程的副本
# en fb7ff4
draft-from-file = 在课程编辑器中打开
# en 5777f9
draft-region = 课程编辑器
# en 7e4ce2
draft-text = 课程文本
# en 726e31
draft-resize = 调整课程文本的宽度
# en d79555
draft-preview = 预览
# en 591d03
draft-opens-file = 这一步开始时，编辑器会打开 { $name }。
# en b555fe
draft-add = 添加
# en 270454
draft-add-step = 步骤
# en 9ae1b2
draft-add-file = 文件及应用它的命令
# en ffd0b2
draft-add-task = 带提示和检查的任务
# en e544a1
draft-help = 格式说明
# en 611eab
draft-fill = 填入输出
# en 1e3e38
draft-fill-title = 在每条命令下方写入它的实际输出
# en dd6dca
draft-try = 试学
# en 0e69ea
draft-trying = 学员看到的样子
# en b26732
draft-edit = 编辑
# en 8380e5
draft-checking = 正在检查…
# en 30b47b
draft-no-mistakes = ✓ 运行结果与文本一致
# en 6f517e
draft-mistakes = { $count } 处错误
# en 3eaac6
draft-doubts = { $count } 条警告
# en 8c579b
draft-not-saved = 该课程没有保存在这个浏览器中。要把课程发给别人，请使用“分享”。
# en d6e6dd
draft-no-output = 尚未填入这条命令的输出。
# en 2aa9b1
draft-other-output = 这条命令的实际输出与文本不同：
# en 8f95d0
draft-prints-nothing = 这条命令没有任何输出。
# en b8787a
draft-fails = 这条命令会失败。如果本意就是演示失败，请填入输出。
# en 1b1f8a
draft-check-proves-nothing = 这条检查命令在执行答案前后的输出相同，无法判断任务是否完成。
# en 38ce8f
draft-fetches = 这条命令会获取一个 URL，因此之后的内容不再检查。请把它的内容写成文件：`-- { $url } --`。
# en caa21f
draft-stray = 这一行仍属于文件 { $file }。请用一行 `-- terminal --` 结束该文件。
# en 1b2e7d
draft-no-steps = 还没有任何步骤。步骤以标题开头，例如 `# ## 标题`。
# en e672b0
draft-not-played = 课程未能运行到结尾，因此没有检查其输出。
# en 77214b
draft-sample-title = 我的课程
# en f9f148
draft-sample-introduction = 在这里写明学员将学到什么。以 `#` 开头的行是 **Markdown**。
# en de0d48
draft-sample-step = 下一个步骤
# en a9b807
draft-sample-numbered-step = 第 { $number } 步
# en a83d03
draft-sample-prose = 在这里写明这一步要演示什么。
# en bc91b1
draft-sample-goal = 创建一个名为 `{ $name }` 的命名空间。
# en 768d84
draft-sample-hint = 可以用 `kubectl create namespace` 创建。
