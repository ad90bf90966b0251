# en 44fbe8
inspector = 检查器
# en 38e6d5
inspector-more = 更多
# en 8903f8
inspector-more-tabs = 更多标签页
# en 658eed
inspector-help = 在手册中查看此标签页
# en a03378
inspector-search = 搜索
# en 55fd3f
tab-request = 请求
# en b2c9da
tab-cases = 用例
# en 619c28
tab-review = 评审
# en 2bb9b5
tab-objects = 对象
# en c315cc
tab-upgrade = 升级
# en 3bbf60
tab-schema = 模式
# en 7a11bb
tab-markers = 标记
# en b8f490
tab-reference = 参考文档
# en 8fce5a
tab-access = 访问权限
# en a618db
tab-audit = 审计
# en d2200c
finding-details = 详情
# en 1c0b36
list-count = 共 { $count } 项
# en cf5b7e
list-no-match = 没有匹配项。
# en 2948ec
request-tab-client-stopped = kubectl 自行中止了
# en 2e6bb9
request-tab-client-stopped-why = 这是 kubectl 自身的错误，而不是服务器的拒绝。kubectl 会自行检查文件、参数和服务器的响应。
# en 1bd1f1
request-tab-unknown-kind = kubectl 会向服务器查询它提供哪些类别：自定义类别在其 CRD 被应用之前是未知的。
# en a09754
request-tab-client-had-asked = 该命令确实到达了服务器。点击图中的 ‹ 和 › 可查看它的请求。
# en 66f385
request-tab-watch-ended = 服务器接受了 watch，而 kubectl 在其进行期间放弃了。超时，或“撤销”使集群回到之前的状态时，都会如此。
# en 830cf9
request-tab-client-succeeded = kubectl 已成功，且未作任何更改
# en d83fe6
request-tab-client-succeeded-why = 服务器上没有 kubectl 所请求的内容。kubectl 已预料到这一点，例如使用 --dry-run=client 或 --ignore-not-found 时。点击图中的 ‹ 可查看该请求。
# en 83abc4
request-tab-client-only = kubectl 没有发送任何请求
# en 4de33f
request-tab-client-only-why = kubectl 根据参数、文件或缓存自行作答。集群没有变化。
# en ddc66e
request-tab-forgotten = 引擎已不再保留此请求的详情
# en e86917
request-tab-empty = 发出请求后，此标签页会说明 API 服务器如何处理它，以及原因。
# en aceeff
objects-tab-list = 对象
# en 1aa983
objects-tab-which = 对象范围
# en c61467
objects-tab-added = 添加到集群的对象
# en dcc963
objects-tab-all = etcd 中的全部对象
# en 6b2c7c
objects-tab-empty = etcd 中只有每个集群初始就有的内容。应用一个文件即可添加对象。
# en aa2099
access-tab-resource = 资源
# en 87f5a4
access-tab-namespace = 命名空间
# en 669b73
audit-tab-list = 事件
# en 9ddc44
audit-tab-which = 事件范围
# en f1f5df
audit-tab-all = 所有请求
# en ab3b31
audit-tab-kubectl = 来自 kubectl
# en d034ec
audit-tab-writes = 写入
# en 3be07b
audit-tab-refusals = 被拒绝的请求
# en 5e713c
audit-tab-empty = 还没有此类请求。
# en 01faea
schema-tab-fields = 字段
# en c01dcd
schema-tab-columns = 打印列
# en 1e4d13
schema-tab-view = 视图
# en 5d0c35
schema-tab-crd = CRD 和版本
# en 1e0b33
schema-tab-empty = 编辑器和集群中都没有 CRD。
# en 92245c
schema-tab-try-cel = 在此处试用 CEL
# en c6c3fe
cel-tab-add = 添加为规则
# en 8044a5
cel-tab-self = YAML；留空则使用现有对象
# en 200c3f
cel-tab-old-self = YAML；留空则使用已存储的对象
# en 959d9f
cel-tab-whole-object = 整个对象
# en 6501d9
cel-tab-field = 字段
# en 654564
cel-tab-field-hint = self 所代表的字段
# en 89542a
cel-tab-no-file = 没有文件包含此 CRD，或其 YAML 有误，因此无法添加规则。
# en 44d28c
cel-tab-invalid = 该表达式无法编译，因此不能作为规则。
# en 9fe9de
cel-tab-not-boolean = 规则的结果必须是 true 或 false。请将该值与其他值比较。
# en eca528
cel-tab-unwritable = 此字段的 YAML 写法不支持自动添加规则。
# en 209f5a
cases-tab-add = 将 { $file } 添加为用例
# en 8cf213
cases-tab-create-passes = 创建应当成功
# en fd9ec3
cases-tab-create-fails = 创建应当失败
# en 24c7c3
cases-tab-update-passes = 更新为此内容应当成功
# en 94f17f
cases-tab-update-fails = 更新为此内容应当失败
# en d32e2f
cases-tab-ask = 此用例要验证什么
# en 1511c7
cases-tab-export = 导出为场景
# en 41c710
authoring-no-crd = 请在任一编辑器中打开包含 CRD 的文件。
# en f8b25b
authoring-unreadable = 无法从此文件中读取 CRD。请先修复其中的问题。
# en 121e1d
authoring-line = 第 { $line } 行
# en 556e61
markers-which = 标记范围
# en e84209
markers-at-cursor = 光标处的字段
# en 7adc77
markers-changed = 打开文件以来的更改
# en 686cba
markers-whole-file = 整个文件
# en d73a02
markers-none-on-line = 此行没有对应的标记。请将光标放在规则、上下限、默认值或打印列上。
# en 98efd3
markers-place-cursor = 请将光标放在 CRD 的字段、规则或打印列上。
# en d9a212
markers-unchanged = 打开文件以来，CRD 没有任何更改。
# en f04bb0
markers-copy = 复制
# en 086529
markers-copy-one = 复制 { $marker }
# en eeda4a
markers-copy-all = 全部复制
# en 3ec1b2
markers-remove = 请删除
# en 8fd6da
markers-not-shown = 另有 { $count } 条注释未显示，但会一并复制。
# en 34b92c
markers-copied = 已复制。请粘贴到 Go 源码中。
# en 262812
markers-not-copied = 浏览器拒绝了复制。请在“标记”标签页中选中文本并手动复制。
# en ca7f05
reference-download-markdown = 下载 Markdown
# en e8623e
reference-download-html = 下载 HTML
# en 4c9e43
reference-tab-kind = 类别本身
# en b67d5c
reference-tab-required = 必需
# en 6318d6
reference-label = { $label }：
# en b47122
review-tab-clean = { $file } 符合所检查的全部约定。
# en 7fb2b8
review-tab-introduction = 以下是依据 Kubernetes API 约定对 { $file } 的建议，均不影响 CRD 的应用。
# en 56d8ce
review-tab-convention = 查看约定
# en 835d61
review-tab-not-shown = 另有 { $count } 条未显示。命令行程序会列出全部。
# en 9f95d5
review-tab-turn-off = 关闭此项检查
# en 644c1a
review-tab-checks = 检查项：已启用 { $count } 项，共 { $total } 项
