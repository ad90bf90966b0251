# en d84552
upgrade-introduction = 先应用一个 CRD，再编辑它。此标签页会在你应用之前，告诉你这次编辑会破坏什么。
# en 6d83e6
inspector-outdated = `{ $file }` 不是有效的 YAML。以下内容针对的是它之前的文本。
# en 75af18
upgrade-refused = 相对于已应用的 `{ $name }`，服务器会拒绝 { $file }
# en 5d73bd
upgrade-not-breaking = 相对于已应用的 `{ $name }`，{ $file } 中没有破坏性变更
# en dfff15
upgrade-harmful = { $file } 会损害已应用的 `{ $name }` 的已存储对象
# en 9280f1
upgrade-breaking = 相对于已应用的 `{ $name }`，{ $file } 中有 { $count } 处破坏性变更
# en 6346dc
upgrade-change-at = `{ $place }`：{ $text }
# en 43a66b
upgrade-tally = { $stored } 个已存储对象中：{ $invalid } 个无效，{ $forgiven } 个被豁免，{ $losing } 个丢失数据
# en f2fa63
upgrade-unreachable = 没有任何版本提供服务，{ $stored } 个已存储对象将无法访问。
# en 4d6303
upgrade-no-new-harm = 不会给 { $stored } 个已存储对象带来新的问题
# en 0db4c4
upgrade-harmless = { $stored } 个已存储对象在所有提供服务的版本中都保持有效且完整。
# en b00cd8
upgrade-object-as-before = `{ $name }`（与之前相同）
# en 763c36
upgrade-object-through = `{ $name }`（通过 { $versions }）
# en db4622
upgrade-object-through-as-before = `{ $name }`（通过 { $versions }，与之前相同）
# en 61e1f1
upgrade-forgiven = { $subject } 违反了模式，但被棘轮机制豁免。
# en 00fba5
upgrade-forgiven-until = { $subject } 违反了模式，但只要 `{ $frozen }` 不变，就会被棘轮机制豁免。
# en 478f31
upgrade-stuck = { $subject } 无效：在修复之前，对 `{ $frozen }` 的任何修改都会被拒绝。
# en 1eae31
upgrade-invalid = { $subject } 无效：在修复之前，任何更新都会被拒绝。
# en c878bf
upgrade-unconverted = { $subject } 无法转换：转换 Webhook 调用失败。
# en 3dbb8e
upgrade-loses = { $subject } 会丢失 `{ $fields }`。
# en 96eb7d
change-webhook-removed = 转换 Webhook 被移除，因此版本之间的转换只会修改 `apiVersion`。
# en 576c5e
change-version-removed = 该版本不再提供服务。
# en 1a3a04
change-name-removed = `{ $list }` 中不再有 `{ $name }`。
# en 2d95db
change-subresource = `{ $name }` 子资源有变化，客户端的写入方式也随之改变。
# en 387c22
change-selectable-field = 不能再按 `{ $field }` 筛选。
# en f22d8f
change-not-stored = 存储版本 `{ $storage }` 没有此字段，因此它的值会被剪裁。
# en a795b1
change-type = 类型从 `{ $from }` 变为 `{ $to }`。
# en e059a7
change-required = `{ $name }` 变为必需字段。
# en 92aff3
change-field-removed = `{ $step }` 被移除，因此它的值会被剪裁。
# en b0e5b7
change-field-declared = 这里原本可以是任意值，现在有了模式。
# en 2fdab3
change-rule = 新增了规则 `{ $source }`。
# en 59432e
change-harmless-rule = 新增了规则 `{ $source }`，但旧模式允许的所有值都能通过它。
# en cf28c2
change-constraint-added = 新增了 `{ $keyword }: { $to }`，原本能通过的值可能会被拒绝。
# en 4e05e1
change-constraint = `{ $keyword }` 从 `{ $from }` 变为 `{ $to }`，原本能通过的值可能会被拒绝。
# en 8e3fd8
change-behaviour-added =
    { $effect ->
        [reading] 新增了 `{ $keyword }: { $to }`，因此读取没有该字段的对象时，结果会不同。
        [items] 新增了 `{ $keyword }: { $to }`，因此元素的合并与区分方式会不同。
       *[applying] 新增了 `{ $keyword }: { $to }`，因此服务器端应用合并它的方式会不同。
    }
# en b95b80
change-behaviour-removed =
    { $effect ->
        [reading] `{ $keyword }: { $from }` 被移除，因此读取没有该字段的对象时，结果会不同。
        [items] `{ $keyword }: { $from }` 被移除，因此元素的合并与区分方式会不同。
       *[applying] `{ $keyword }: { $from }` 被移除，因此服务器端应用合并它的方式会不同。
    }
# en c00eda
change-behaviour =
    { $effect ->
        [reading] `{ $keyword }` 从 `{ $from }` 变为 `{ $to }`，因此读取没有该字段的对象时，结果会不同。
        [items] `{ $keyword }` 从 `{ $from }` 变为 `{ $to }`，因此元素的合并与区分方式会不同。
       *[applying] `{ $keyword }` 从 `{ $from }` 变为 `{ $to }`，因此服务器端应用合并它的方式会不同。
    }
# en a730a5
change-not-nullable = `nullable` 被移除，因此 null 会被丢弃。
# en fcddce
change-not-preserved = `x-kubernetes-preserve-unknown-fields` 被移除，因此未知字段会被剪裁。
