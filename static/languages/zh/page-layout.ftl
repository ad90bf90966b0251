# en 27256d
resize-terminal = 调整终端大小
# en 529504
resize-editors = 调整编辑器大小
# en 15ff47
resize-side-bar = 调整侧边栏大小
# en 89df19
resize-lesson = 调整课程窗格大小
# en 5b277d
resize-left-editor = 调整左侧编辑器大小
# en 194095
header-manual = 手册
# en c0e59d
header-more = 重置、主题等
# en 2940d0
header-empty-cluster = 清空集群，保留文件
# en 521dc1
header-start-over = 用示例重新开始
# en 499f11
header-hide-clock = 仅在有 Operator 时显示时钟
# en f00f9d
header-show-clock = 显示集群时钟
# en 9832e9
header-skip-webhooks = 跳过无法运行的 Webhook
# en 01162f
header-call-webhooks = 调用所有 Webhook
# en 52c093
header-light-theme = 浅色主题
# en bdd256
header-dark-theme = 深色主题
# en 60129a
header-system-theme = 跟随系统
# en 602971
header-undo = 撤销
# en 58db8e
header-undo-hint = 撤销上一条更改了集群的命令
# en cfae6f
language-menu = 语言
# en 2c28e9
language-model-made = 译文由语言模型生成。Kubernetes 和 kubectl 的输出保持英文原样。
# en 13ecbe
language-contribute = 纠正译文或添加语言
# en cd2250
language-unavailable = 无法获取译文（{ $name }）。请在联网后重新选择。
# en 2e0755
user-menu = 身份：{ $user }
# en 78ac88
user-another = 其他用户…
# en 5bc765
user-ask = 以其他用户身份操作
# en ec0ebf
user-name = 用户名
# en 2add84
welcome = 欢迎
# en 05569e
welcome-first = 编写 Kubernetes CRD，查看 API 服务器如何响应以及原因，一切都在此标签页内完成。
# en 66894e
welcome-make-mistake = 现在故意犯个错：把 crontab.yaml 中的 replicas 改为 15 并应用，看看它为什么被拒绝。
# en 753472
welcome-refused = 命令失败时，红色的阶段表示它停在哪里，“请求”标签页会说明原因。
# en 70d5ba
welcome-run = 运行示例
# en 171d01
welcome-lesson = 初学 CRD？从第 1 课开始
# en 7c867d
welcome-hide = 隐藏欢迎信息
# en f4aa0a
welcome-crd-comment = 先应用这个文件：它会向 API 服务器注册一个新的类别。
# en 3db5bb
welcome-object-comment = 然后应用这个文件。把 replicas 改为 15，服务器会怎么回答？
# en 0343c3
button-close = 关闭
# en 031932
button-ok = 确定
# en 695820
button-cancel = 取消
# en c64698
button-delete = 删除
# en 25248f
button-dismiss = 关闭通知
# en 79331c
button-reload = 重新加载
# en 68fe4f
notices = 通知
# en 39cc5c
enlarge-left-editor = 放大左侧编辑器
# en cc8fc2
enlarge-right-editor = 放大右侧编辑器
# en 3c46c3
enlarge-terminal = 放大终端
# en c1dbed
enlarge-inspector = 放大检查器
# en c002ee
enlarge-show-all = 显示所有窗格
# en 2ba976
enlarge-fill = 填满窗口
# en 300185
tree-row-with-badge = { $name }，{ $meaning }
# en 90f67f
action-run = 运行：
# en e6f129
action-done = 已完成：
# en ffb4ca
action-skipped = 已跳过：
