# en 4711f4
share-button = 分享
# en de1671
share-title = 分享
# en e2b783
share-choice = 分享的内容
# en b6777a
share-lesson = 整个课程（从头开始）
# en 032fe8
share-used-only = 命令及其用到的文件
# en 6ddc47
share-at-hand = 命令及其文件、用例和正在显示的你的文件
# en f3279d
share-everything = 命令和所有文件
# en 106262
share-files-only = 仅当前的文件
# en 5b02f9
share-checking = 正在确认对方看到的与你一致…
# en b92a1a
share-inventory = 包含的内容
# en 65b4c3
share-inventory-summary = 包含的内容（文件：{ $files }，命令：{ $commands }）
# en b654e3
share-inventory-lesson = 课程的正文、步骤、任务及其答案
# en 70d532
share-inventory-commands = 每条命令及其输出，以及你在其编辑器中保存的内容
# en a6134a
share-inventory-objects = 集群中存储的全部对象：{ $count } 个
# en 7c443f
share-versions = （{ $count } 个版本）
# en 948ab9
share-left-out = 分享的命令都不会读取以下 { $count } 个文件的当前内容，因此不会包含在内：
# en 95ba66
share-without-scratchpad = 在 CEL 标签页中输入的内容不会包含在内。“添加为规则”可将表达式写入 CRD。
# en fc5e9a
share-unfinished-lesson = 课程编辑器中仍有错误或警告，学员的操作可能无法被判定为完成。请修正并填入输出。
# en d9f3cc
share-state-caution = 你的命令重放后无法得到相同的结果，这可能发生在重新加载页面、同时使用两个标签页或会话很长之后。因此对方得到的是你当前的文件、集群中的全部对象，以及文本形式的终端内容。对方也会看到这一说明。
# en ff74c7
share-no-secret = 收到的人可以看到全部内容。未发现 Secret；请自行检查是否有其他私密内容。
# en 712a2b
share-secret = 其中含有 Secret，收到的人都能看到。
# en 2a3b86
share-secret-in-cluster = 集群中的对象
# en 8781ed
share-link = 链接
# en 067175
share-link-private = 全部内容都在链接本身之中，不会发送给任何服务器。
# en 170812
share-link-long = 链接长达 { $length } 个字符，某些聊天和邮件程序会将其截断。使用场景文件更稳妥。
# en 7d7528
share-too-much = 内容太多，无法放入链接。请减少内容，或导出场景。
# en 7ea7b5
share-download-dropped = { $url } 太大，无法放入链接。对方需要自行获取，得到的内容可能不同。
# en 936bd4
share-copy = 复制
# en 05d398
share-copied = 已复制
# en 34bf48
share-export = 导出场景
# en 27b587
share-export-title = 文件、命令和输出：可以在这里打开，也可以作为测试运行
# en e910e3
share-markdown = 复制为 Markdown
# en bcff01
share-markdown-title = 文件、命令和输出，用于报告缺陷
# en 5be9c5
share-markdown-copied = Markdown 已复制到剪贴板。
# en a91b03
share-clipboard-refused = 浏览器拒绝了对剪贴板的访问。
# en e285ab
share-yaml = 下载 YAML
# en a27d10
share-yaml-title = 将所有文件合并为一个
# en 9b4486
share-state-note = 作者的命令重放后无法得到相同的结果。因此这里保存的是作者当时的文件和集群，以及文本形式的终端内容。
# en af5d7d
share-carried-note = 这里从作者集群的一份副本开始。生成该集群的命令没有保留。
# en 08dae5
share-download-note = { $url } 太大，未能放入链接。其内容此后可能已有变化。
# en f88e9c
embed-button = 嵌入
# en 9e1754
embed-title = 嵌入到你的文档中
# en b6f3f0
embed-panes = 面板
# en eee103
embed-pane-editor = 编辑器
# en ad2f0a
embed-pane-steps = 可点击的命令
# en 75e1e7
embed-pane-flow = 请求流程
# en 40274f
embed-pane-terminal = 终端
# en 3e098d
embed-pane-inspector = 检查器
# en eb6970
embed-options = 选项
# en 50a06d
embed-read-only = 文件只读
# en e92564
embed-run = 加载时运行命令
# en ba75cc
embed-frame = 普通 iframe
# en da8962
embed-frame-title = 可运行的示例：CRD Playground
# en a8e694
embed-snippet = 代码片段
# en 9a3212
embed-continues = 接续
# en e3d2a8
embed-continues-nothing = 不接续其他示例
# en 1d5dad
embed-continues-after = 以第 { $count } 条命令结尾的示例：{ $line }
# en 7ff5bd
embed-element-remark = 没有 JavaScript 时，读者看到的是代码块。每个页面只需一个 script 标签。
# en a9bac6
embed-continuing-remark = 请把它放在你执行到该命令时生成的那个示例之后。
# en 484d2c
embed-frame-remark = 普通 iframe 保持你指定的高度，并跟随系统主题。
# en 876bd8
embed-frame-too-much = 内容太多，无法放入 iframe 的地址。请减少内容，或改用自定义元素。
# en eb94f4
embed-footer = CRD Playground · 在本页面中运行的 Kubernetes { $release }
# en 499653
embed-start-over = 重新开始
# en 2067a4
embed-open = 在 Playground 中打开
# en 6ce301
embed-too-large = 这个示例太大，无法放入链接。
# en fa3b24
embed-goes-on = 示例的后续部分
# en c694d3
fetch-question = 这个示例想要获取 { $url }。该主机会看到你的 IP 地址。
# en 653c91
fetch-allow = 获取
# en 6f66df
fetch-refuse = 不获取
# en f9d22c
visit-own-work = 我的工作
# en a78e7c
visit-shared-link = 分享的链接
# en 372b3a
visit-as-left = 这是你上次离开时的状态，你的更改都还在。
# en 0ca3d5
visit-start-again = 重新开始
# en c08f8e
visit-not-http = { $url } 不是 http 或 https URL。
# en 7fb5ef
visit-not-fetched = 未获取 { $url }。
# en 85be3f
visit-not-saved = { $name } 没有保存在这个浏览器中。请重新打开该文件。
# en c216a6
visit-no-manifest = { $url } 中没有 Kubernetes 清单：找不到任何 apiVersion。
# en 674232
visit-no-field = 地址中指定了字段 { $field }，但这里的 CRD 都没有该字段。
# en 6e0218
link-damaged = 这个链接不完整或已损坏。聊天和邮件程序经常截断长链接：请让对方重新发送，或改发场景文件。
# en 40c5d0
link-newer = 这个链接由较新的 Playground 生成：其格式为 { $version }，而当前版本最高只能读取 { $newest }。请重新加载页面以获取最新版本。
# en 33866d
link-too-large = 这个链接太大：其中的文本超过了 { $mebibytes } MiB。
# en 36238d
scenario-too-many-items = 场景中的文件和命令超过了 { $most } 个，页面无法处理。
# en 5cff89
scenario-too-much-prose = 场景中的注释超过了 { $kibibytes } KiB，页面无法处理。
# en edea45
scenario-unreadable = 无法读取场景的第 { $line } 行：{ $mistake }
# en cb96fe
scenario-no-version = `#! scenario` 后面必须跟格式的版本号。
# en 5d59ba
scenario-newer = 这个场景的格式为 { $version }，而当前 Playground 最高只能读取 { $newest }。
# en c7030d
scenario-unknown-option = 没有 `{ $word }` 这个选项。
# en 3eb53b
scenario-unknown-release = `kubernetes=` 的值应为 { $oldest } 到 { $newest } 之间的版本，或 `latest`。
# en 738fd8
scenario-not-a-number = `{ $word }` 需要一个整数。
# en c61a95
scenario-unknown-mark = 终端的标头只接受从 1 开始的编号和 `hidden`，不接受 `{ $mark }`。
# en 5dac59
scenario-unknown-directive = 指令 `{ $directive }` 不存在，或位置不对。
# en c998e8
scenario-unknown-line = 正文行以 `#` 开头，命令行以 `$` 开头，后面跟一个半角空格。文件以 `-- NAME --` 开头。
# en 70adae
scenario-bare-heading = 标题也属于正文，因此要写在 `#` 和半角空格之后：`# ## 标题`。
# en cd0912
scenario-loose-output = 输出必须紧跟在其命令之后，中间不能有其他行。
# en 7f8ebc
scenario-terminal-busy = 终端 { $terminal } 仍在运行命令。请用 `^C` 结束它，或改用其他终端。
# en 64785b
scenario-no-solution = 任务目标后面必须跟 `#! solution`。
# en fe378b
scenario-no-check = 这个任务缺少 `#! check`。
# en 183d9e
scenario-check-without-command = `#! check` 后面必须跟一条命令。
# en 99827e
scenario-wait-without-time = 等待时间应为整数毫秒，例如 `1500ms`。
# en b0d606
scenario-close-without-terminal = `#! close` 需要终端的编号。
# en ea3777
scenario-no-file-name = `#! { $directive }` 后面必须跟一行 `> NAME`。
# en 07b01f
scenario-unreachable-without-reason = `#! unreachable` 后面必须跟 `> URL` 和 `> REASON` 两行。
