# en e92a8e
yaml-invalid-label = 不是有效的 YAML
# en 848719
yaml-own-syntax = YAML 把这个值的一部分当成了自己的语法。
# en 7faf9a
yaml-misplaced-colon = 这里不能出现冒号。是这一行缩进过多，还是这个值需要加引号？
# en 8ac9b7
yaml-missing-colon = 这一行的键后面需要一个冒号和一个空格。
# en 6f6a52
yaml-missing-colon-label = 缺少冒号
# en b37fab
yaml-missing-space-label = 冒号后缺少空格
# en 7a6eb5
yaml-missing-space = 冒号后没有空格时，YAML 会把 `{ $text }` 读作一段文本，而不是键和值。
# en 89aaf2
fix-add-space = 添加空格
# en 72710c
fix-add-colon = 添加冒号
# en 1ca3ea
yaml-missing-key = 这一行的缩进与周围的字段不一致。
# en 704343
yaml-missing-dash = 列表的元素和映射的字段不能处于同一缩进层级。
# en 863780
yaml-reserved-character = 值不能以这个字符开头，请给它加上引号。
# en 7315a3
yaml-unclosed-quote = 这个引号没有闭合。
# en 9a9eab
yaml-bad-anchor = 以 `*` 或 `&` 开头的值需要加引号。
# en bded3f
yaml-unknown-escape = 在双引号中，反斜杠表示转义。请改用单引号。
# en 5a0528
fix-quote = 加上引号
# en 234eb7
yaml-tag-label = ! 表示标签的开始
# en 7bdcbe
yaml-tag = 在 YAML 中，值开头的 `!` 表示类型标签，从它到下一个空格的内容都会被丢弃。
# en 498b8e
yaml-list-label = 被解析为列表
# en 57201a
yaml-list = 在 YAML 中，以 `[` 开头的值是列表。
# en 0986ef
yaml-cut-label = 被截断
# en e1012d
yaml-cut = YAML 会提前结束这个值：在 `#` 处，或在花括号内的逗号处。
# en 263db7
fix-single-quotes = 改用单引号
# en ef228a
fix-close-quote = 闭合引号
# en d39129
fix-make-list = 改为列表
# en 0a73b8
yaml-repeated-key = 这个键在下面再次出现。kubectl 只保留最后一个，且不会有任何提示。
# en d84786
yaml-repeated-key-label = 被下方覆盖
# en cb233d
yaml-read-as = YAML 会把 `{ $written }` 解析为 `{ $read }`。
# en 20d973
yaml-read-as-label = 被解析为 { $read }
# en 75e5b3
yaml-keep-text = 要保留原文，请加上引号。
# en b311e9
fix-write = 写成 { $read }
# en 0c37d3
fix-quote-all = 全部加上引号
# en 9b264f
fix-unquote = 去掉引号
# en 410ce4
pasted-utf16-label = UTF-16 被当作 UTF-8 读取
# en 47fba5
pasted-utf16 = 每隔一个字符就有一个 NUL：该文件被保存成了不带 BOM 的 UTF-16。
# en 4cee8c
fix-remove-nul = 删除 NUL 字符
# en 00303e
pasted-numbers-label = 行号
# en 101ba2
pasted-numbers = 行号随文本一起被复制了进来。
# en 07a48c
fix-remove-numbers = 删除行号
# en f30a58
pasted-wrapping-label = 不属于 YAML
# en 8ea29a
pasted-wrapping = 这一行属于清单外围的网页内容或 Shell 命令。
# en db663e
fix-remove-wrapping = 删除外围的行
# en 8748a3
pasted-template-label = Helm 模板
# en 6cdcd6
pasted-template = `{ "{" }{ "{" } { "}" }{ "}" }` 需要由 Helm 填充。请粘贴 `helm template` 的输出，或直接写出这些值。
# en 0257f2
pasted-tab-label = 制表符
# en 363936
pasted-tab = YAML 只能用空格缩进，不能用制表符。
# en 7f1583
fix-replace-tabs = 把每个制表符替换为两个空格
# en bb4e6c
pasted-space-label = 不是半角字符
# en 87b1aa
pasted-space = 它看起来像空格或冒号，但 YAML 会把它当作普通文字。
# en c117b4
fix-plain-characters = 全部替换为半角字符
# en 2c8d8a
pasted-quotes-label = 弯引号
# en b59ed1
pasted-quotes = 弯引号不起引号的作用，而会成为值的一部分。
# en 454b68
fix-straighten-quotes = 改为直引号
# en 29814c
fix-change = 改为 { $right }
# en 709fc8
fix-rename = 重命名为 { $right }
# en ba95e8
mark-no-namespace-label = 命名空间不存在
# en 791d22
mark-conflict-label = 已过时
# en d6b3a7
mark-refused-label = 被拒绝
# en 4587aa
mark-unconverted-label = 转换失败
# en ae276b
mark-rules-not-run-label = 规则未执行
# en 461d2f
mark-rules-not-run = 在类型、大小、枚举和必需字段的错误修复之前，服务器不会执行任何规则。
# en bdde08
mark-unapplied-label = 已应用的 CRD 与此不同
# en 160cc4
mark-unapplied-refuses = 按 `{ $file }` 中的 CRD，此对象可以通过，但集群中的 CRD 会拒绝它。请先应用该文件。
# en af510e
mark-unapplied-accepts = 这些标记依据的是 `{ $file }` 中的 CRD。在应用该文件之前，集群仍会接受此对象。
# en ed7aff
mark-alternative-fits = 备选项 { $number }：满足
# en 98cf1c
mark-alternative-fails = 备选项 { $number }：{ $errors }
# en a78014
mark-forgiven-label = 已豁免：{ $label }
# en 111ead
mark-forgiven = 由于已存储的对象本来就有这个问题，这次更新仍会通过。
# en b4ee80
mark-nothing-to-send = 目前应用会成功，因为集群中已有此对象，kubectl 不会发送任何内容。下一次更改会被拒绝。
# en d32cfb
fix-add = 添加 { $entry }
# en 2c931a
mark-copied-label = 从集群复制而来
# en cfd17c
mark-copied = 这看起来是 `kubectl get -o yaml` 的输出。其中的 `uid` 和 `resourceVersion` 只属于某一时刻的某个已存储对象，只要其中之一不一致，带有它们的更新就会被拒绝。
# en d9a4ac
fix-remove-server-fields = 删除服务器设置的字段
# en f3f138
mark-stray-field-label = 应放在 properties 下
# en 2de8ab
mark-stray-field = 这看起来是一个字段，却与父级的关键字并列。字段应放在 `properties` 下。
# en 666de7
fix-gather-fields = 把字段移到 properties 下
# en 124c04
fix-lift-field = 将其上移到与 { $name } 同级
# en 2c4c60
fix-remove = 删除它
# en 427941
fix-move-required = 把 { $name } 加入父级的 required
# en 6be71b
fix-make-set = 改为 set
# en dc9f5f
fix-make-atomic-set = 改为由 atomic 对象组成的 set
# en 2898f5
mark-null-label = null 会被丢弃
# en 03b458
mark-null = 该字段为空，YAML 会将其解析为 null。模式中没有声明 `nullable`，因此服务器会丢弃它。
# en 044ff0
mark-status-label = apply 会忽略
# en 9744d7
mark-status = 该类别有 status 子资源，因此 `apply` 不会改动 `status`。请使用 `--subresource=status` 写入。
# en bf63f8
mark-generate-name-label = apply 需要名称
# en 700b77
mark-generate-name = `kubectl apply` 按名称查找对象，因此会拒绝 `generateName`。请使用 `kubectl create -f`，或写上 `name`。
# en ebed45
mark-required-place = 它与 `properties` 并列，用于列出必需字段的名称。
# en ee865d
mark-unknown-field-label = 未知字段
# en 24873b
mark-unknown-field = `{ $path }` 是未知字段。kubectl 会拒绝该对象；如果请求来自其他客户端，服务器会丢弃该字段。
# en 2f47ab
mark-parent-keeps-no-fields = 其父级的模式只写了 `type: object`，没有声明任何字段，因此不会保留任何字段。
# en 810266
fix-preserve-fields = 让模式保留任意字段
# en 5cec28
mark-did-you-mean-label = 是指 { $right } 吗？
# en 5cd9d8
mark-did-you-mean = 你是指 `{ $right }` 吗？
# en 9a2434
fix-remove-field = 删除该字段
# en c11fa4
ghost-default-label = 由默认值补上
# en ce2099
mark-unreached-default = `{ $name }.{ $inner }` 有默认值，但不会生效：默认值只会填入已存在的对象，而 `{ $name }` 并不存在。
# en 48b37d
mark-unreached-default-label = { $name }.{ $inner } 的默认值未生效
# en 299e8a
fix-default-parent = 把 { $name } 的默认值设为 { "{" }{ "}" }
# en cd92c5
crd-not-served-label = 已创建，但未提供服务
# en dcdcf2
crd-condition-false = CRD 会被创建，但其状况 `{ $kind }` 为 false：{ $why }。
# en c0237f
crd-none-served = 没有任何版本设置了 `served: true`，因此 API 中没有该类别的路径。
# en 55e4e6
crd-too-large-label = 对普通 apply 来说过大
# en 054657
crd-too-large = `kubectl apply` 会把对象复制到注解中，而注解最多容纳 256 KiB。请使用 `--server-side` 或 `kubectl create`。
# en 652f14
crd-rule-issue = 位置 { $line }:{ $column }：{ $message }
# en aa2991
crd-no-items = 列表需要 `items`，即每个元素的模式，例如 `type: string`。
# en 3435c1
crd-optional-key-label = 键必须是必需字段
# en 1ab79a
crd-optional-key = 此字段是所在列表的键，因此每一项都必须有它。请将其设为必需，或为其指定默认值。
# en 3e4def
crd-advice-type = 每个字段都需要 `type`，除非它是 int-or-string 或保留未知字段。
# en 9239ad
crd-advice-structural = `allOf`、`anyOf`、`oneOf` 和 `not` 中只能写约束。请在它们之外声明字段。
# en d46c8d
crd-advice-properties = 未知字段本来就会被剪裁。一个对象要么有固定的字段，要么是映射，不能两者兼有。
# en 4d896f
crd-advice-unique = 请使用 `x-kubernetes-list-type: set`。
# en f93fb8
crd-advice-ref = 请就地写出完整的模式，或使用 YAML 锚点。
# en f1464a
crd-advice-lookahead = 正则表达式采用 Go 的语法，不支持先行断言。可以用规则来规定值不能匹配什么。
# en 58d932
crd-advice-default = 默认值只能包含模式中声明过的字段。
# en 114661
crd-advice-scope = 规则只能看到在它所在层级及以下声明的字段。
# en cab4d2
crd-advice-old-self = 只有在设置了 `x-kubernetes-list-type: map` 的列表中，元素才有 `oldSelf`。
# en a0a488
crd-advice-immutable = 要修改它，必须删除该 CRD，其所有对象也会随之删除。
# en 9dc113
fix-leading-dot = 以点号开头
# en 300485
fix-store-version = 将 { $version } 设为存储版本
# en 63b701
crd-v1beta1-label = 已在 1.22 中移除
# en 4e38e1
crd-v1beta1 = Kubernetes 1.22 已移除此版本。在 `v1` 中，每个版本都有自己的模式、子资源和列，未知字段会被剪裁。
# en 1817f6
fix-rewrite-v1 = 改写为 v1（不保留注释）
# en 59c126
trap-format-label = format 被忽略
# en 2ba5e8
trap-format = 服务器不校验 `{ $format }` 格式，因此任何字符串都能通过。
# en b95ce2
trap-required-label = 必需，但会被剪裁
# en 8f3662
trap-required = `{ $name }` 是必需的，却没有声明。它会先被剪裁掉，因此任何对象都无法通过。
# en 14cfaf
trap-no-fields-label = 不保留任何字段
# en 154aa6
trap-no-fields = 放入此对象的所有内容都会被剪裁。请在 `properties` 下声明其字段，或在 `additionalProperties` 下声明映射的值。
# en c5a5b8
trap-crossed-limits-label = 大于 { $most }
# en 8d4f4b
trap-crossed-limits = `{ $least }` 大于 `{ $most }`，因此任何值都无法通过。
# en 3a3162
trap-resource-label = 不匹配任何资源
# en d25490
trap-resource = 这里没有名为 `{ $name }` 的资源。规则中应使用小写的复数形式：`{ $plural }`。
# en 332687
trap-group-with-version = 规则中只应写 API 组，不带版本。
# en af9ccf
trap-bound-name-label = 未绑定任何对象
# en b6f0b6
trap-bound-name = 此文件和集群中都没有名为 `{ $name }` 的 { $kind }。你是指 `{ $right }` 吗？
# en 503755
trap-policy-types = 服务器会接受此策略，但类型检查发现了问题：{ $problem }
# en 6f5fc2
trap-choice-label = 不是{ $wanted }
# en 224d76
trap-choice = YAML 会把它解析为 `{ $value }`，但该字段必须是{ $wanted }。
# en 173050
trap-no-effect-label = 不起作用
# en 497e23
trap-no-effect = `{ $keyword }` 对 `{ $field_type }` 类型的字段不起作用。
# en 82fdbd
trap-keyword-label = 被静默丢弃
# en 76a5f8
trap-keyword = `{ $keyword }` 不是关键字。在 `items` 和 `additionalProperties` 之下，服务器会直接丢弃它，不作任何提示。
# en db2234
trap-immutable-label = 可以先删除再重设
# en a1c413
trap-immutable = `{ $name }` 是可选的，而这条规则只在更新前后都有该字段时才执行。可以先删除它，再设为任意值。
# en 0e562f
trap-immutable-advice = 请将它设为必需，或给父级添加规则 `{ $rule }`。
# en 434a11
fix-keep-field = 禁止删除它
# en faf266
fix-require = 设为必需
# en ca7845
fix-map-of-strings = 改为字符串映射
# en 59ccbf
trap-column-path-label = 匹配不到任何字段
# en ccf323
trap-column-path = 模式在此处没有字段 `{ $name }`，因此这一列始终为空。
# en d840d6
trap-scale-path = 模式在此处没有字段 `{ $name }`，因此任何对象都不会在此路径上保留值。
# en d41b1f
trap-no-selectable-fields = Kubernetes { $release } 会接受此 CRD，但会丢弃其中的 `selectableFields`。自定义资源的字段选择算符从 1.31 开始可用。
# en eabd25
trap-column-type-label = 类型不符
# en 5c8e3e
trap-column-type = 该字段的类型是 `{ $field_type }`，因此类型为 `{ $wanted }` 的列始终为空。
# en d400ff
trap-empty-subresource-label = 为空，因此未启用
# en 9b06b1
trap-empty-subresource = YAML 将空值读作 null，因此 status 子资源未启用。写成 `status: { "{" }{ "}" }` 即可启用。
# en 29589f
trap-missing-rule-label = 缺少 { $other_name } 中的规则
# en 40271c
trap-missing-rule = `{ $other_name }` 在此处有规则 `{ $rule }`，而这个版本没有。对象只按发送时所用的版本校验。
# en 2c6e92
fix-write-crd = 为它编写 CRD
# en c326d5
kind-version-label = 版本不存在
# en 594319
kind-version = `{ $kind }` 通过 `{ $right }` 提供，而不是 `{ $api_version }`。
# en d7a1dd
kind-unserved-label = 其 CRD 未提供服务
# en 1b2218
kind-unserved = `{ $kind }` 的 CRD 有错误或未提供服务，因此无法校验该对象。
# en c4b03a
kind-unknown-label = 类别不存在
# en ff9aee
kind-misspelt = `{ $api_version }` 中没有类别 `{ $kind }`。你是指 `{ $right }` 吗？
# en d4e28f
kind-unknown = 集群和有效的 YAML 文件中都没有定义 `{ $api_version }` 的 `{ $kind }`。
# en a1fcfc
kind-fragment-label = 没有 CRD 的模式
# en 864709
kind-fragment = 这是一个模式，或 CRD 的其他片段。服务器只接受完整的对象。
# en b2c2db
fix-wrap = 包装成 CRD，并附上一个示例对象
# en 1cb727
kind-missing = 每个对象都需要 `apiVersion` 和 `kind`。
# en 743e35
cost-digit-groups = { $thousands },{ $rest }
# en 8d4284
cost-label = 开销 { $cost }
# en a454f2
cost-of-rule = 估算开销为 { $cost }，单条规则的上限是 { $limit }。
# en e6339a
cost-of-message = 估算开销为 { $cost }，单条消息的上限是 { $limit }。
# en cfe73d
cost-times = 此处每个可能的值都要算一次，这条规则共计 { $times } 次。
# en b74c95
cost-over-label = 开销过高
# en 7b4a82
cost-total-label = 规则总开销过高
# en c453ac
cost-total = 该模式中所有规则的估算开销合计为 { $total }，上限是 { $limit }。
# en 921e28
cost-adds-label = 推高了总开销
# en 1f467a
cost-adds = 该模式的总开销过高，而它是其中开销最高的表达式之一。`openAPIV3Schema` 上的标记会说明哪些上限有帮助。
# en 2a7428
cost-no-limit-fits = 无论在模式中设置什么上限都无法达标，请简化表达式。`string()` 的结果被视为无限长：在消息中请改用 `'%s'.format([value])`。
# en 4ca7b6
cost-limit-too-high = `{ $field }` 的 `{ $keyword }` 过大。不超过 { $limit } 即可达标。
# en 174b6a
cost-limit-missing = `{ $field }` 没有 `{ $keyword }`。不超过 { $limit } 即可达标。
# en 7b4f5e
cost-limits-trade = 调低其中一个上限，就能调高另一个。
# en 997da2
fix-set-limit = 设置 { $keyword }: { $limit }
# en 75cdb9
fix-set-limits = 设置这些上限
