# en aaef9c
blocks-server-says = 服务器的回答
# en 14b9b4
blocks-more = 另有 { $more } 项。
# en 04b47e
blocks-more-lines = ……另有 { $count } 行
# en 72f4fc
bench-refused = 服务器会拒绝 `{ $kind }` 的 CRD，因此无法用它做任何尝试。
# en ce876f
object-terminating = 终止中 · { $version }
# en b5b2be
object-stored-as = `{ $id }`，以 `{ $version }` 存储，修订版本为 { $revision }。
# en ec75a2
object-views = 存储的内容与提供的内容
# en 1b0dfe
object-in-etcd = etcd 中
# en 4ef377
object-also-served = { $title }，以 { $version } 提供时相同
# en 3acb3b
object-served = 以 { $version } 提供
# en cff9d3
object-unreadable = 无法以 `{ $version }` 读取：{ $message }
# en d82334
object-loses = 以 `{ $version }` 读取时，它没有 `{ $fields }`。
# en 3241c0
object-gone = 该对象已不存在
# en 15ae24
object-gone-key = etcd 中的 `{ $id }` 处没有任何内容。
# en 856a0f
managers-heading = 各字段由谁管理
# en 911101
managers-table = 字段管理器
# en 21cb2e
managers-field = 字段
# en 0d47cd
managers-manager = 管理者
# en c57d43
deletion-blocked = 是什么阻止了它的删除
# en 4d422f
deletion-would-block = 删除时会被什么阻止
# en a0dcc9
deletion-refused = 服务器会拒绝：{ $why }
# en 7ce54a
deletion-foreground = Finalizer `{ $finalizer }` 会一直保留，直到阻止删除的附属对象全部消失。
# en 6c7427
deletion-cleanup = Finalizer `{ $finalizer }` 会一直保留，直到该类别的对象全部消失。
# en da6a3f
deletion-orphan = Finalizer `{ $finalizer }` 会一直保留，直到没有附属对象再引用此属主。
# en 5fffbd
deletion-finalizer = Finalizer `{ $finalizer }` 会一直保留，直到控制器或用户将其移除。
# en afde82
deletion-namespace = 命名空间只有在清空后才会被删除。
# en a9b034
deletion-waits = 它正在等待 { $count } 个对象。
# en 7e5471
family-heading = 属主与附属对象
# en e66a20
family-self = 当前对象
# en 3ca0cb
family-not-found = 未找到
# en b54018
family-rest = 其余部分已省略。
# en aba2f7
audit-acting = { $time } { $client }，身份为 { $acting }
# en 921dbd
audit-gone = 日志中已没有此事件
# en 89ad5c
columns-no-crd = 编辑器和集群中都没有 CRD。
# en 078c03
columns-not-served = 此版本未提供服务，因此没有表格。
# en 6a98c9
columns-table = 打印列
# en 3d7d4c
columns-origin = 来源
# en 3dddb5
columns-bad-path = `{ $name }` 的路径无法解析，因此表格在它之前结束。
# en 01335e
columns-empty = `{ $name }` 为空：这些对象在 `{ $path }` 处都没有 `{ $kind }` 类型的值。
# en a8fd4f
columns-no-objects = 编辑器和 etcd 中属于此版本的对象会显示在这里。
# en 70ef8e
schema-field-gone = 模式中已没有此字段
# en 31ee63
schema-field-required = 必需
# en 2d665d
schema-rule = `{ $source }`。估算开销：{ $cost }。
# en f7a92a
schema-rule-with-message = `{ $source }`，否则提示“{ $message }”。估算开销：{ $cost }。
# en fb20ee
scratchpad-not-yaml = `{ $name }` 不是有效的 YAML：{ $error }
# en 4a4441
scratchpad-untyped = 此字段没有类型，因此不能在这里放置规则。
# en 6a9774
scratchpad-does-not-compile = 无法编译
# en fc4109
scratchpad-no-old-self = 没有 `oldSelf`，因此这样的规则不会执行。请在下方提供一个值，或先存储该对象。
# en 67f43d
scratchpad-result = 结果
# en fd1246
scratchpad-error = 求值出错：{ $error }
# en 0aa7d1
scratchpad-type = 类型为 `{ $type_name }`。
# en 0f195b
scratchpad-type-optional = 类型为 `{ $type_name }`（设置了 `optionalOldSelf: true`）。
# en c79ef3
scratchpad-estimate = 估算开销为 { $estimate }。
# en f78803
scratchpad-costs = 估算开销为 { $estimate }，实际开销为 { $cost }。
# en b6e3e1
scratchpad-self-from = `self` 的来源：{ $origin }
# en a298f7
scratchpad-input-from = { $name }（来源：{ $origin }）
# en d45fd7
scratchpad-origin-typed = 你输入的内容
# en aa21bb
scratchpad-origin-sample = 示例
# en bc7f80
scratchpad-origin-stored = 已存储的 { $name }
# en e445f5
fix-add-rule = 添加为规则
# en c017de
access-all-namespaces = 所有命名空间
# en b1b46f
access-group = 用户组 { $name }
# en 13405f
access-acting = { $acting }（当前身份）
# en 616ab4
access-cluster-scoped = `{ $resource }` 不属于任何命名空间，因此只有 ClusterRoleBinding 起作用。
# en a2855f
access-more-subjects = 通过搜索可以找到另外 { $count } 个主体。
# en a53658
access-choose = 选择一个单元格，即可查看允许该操作的规则，或缺少了什么。
# en a0ea6d
access-yes = 是
# en ec94be
access-no = 否
# en 192791
access-some = 部分
# en cec962
access-named-only = 仅限规则中指定了名称的对象。
