# en 2f8ab3
check-secrets = 明文字段中的机密
# en 1517c2
check-secrets-reason = 能读取对象的人都能读到机密，审计日志和 Git 中也会留下它。请改为引用 Secret，它有独立的权限控制。
# en 15efdb
check-status-subresource = status 未启用子资源
# en b987a2
check-status-subresource-reason = 没有该子资源时，能编辑 `spec` 的人也能覆盖 `status`，而且 status 每次变化都会使 `metadata.generation` 递增。
# en 323927
check-conditions = 状况的结构
# en 651909
check-conditions-reason = `kubectl wait` 等工具以同样的方式读取所有类别的状况，而且以 `type` 为键的列表可以由多个控制器共用。
# en 166670
check-phase = status 中的 phase
# en 5987d1
check-phase-reason = 新增一个 phase 会破坏所有只认识旧值的客户端，新增一个状况则不会。
# en 1bd1dc
check-top-level-fields = 与 spec 和 status 并列的字段
# en f08fde
check-top-level-fields-reason = 工具和权限依靠 `spec` 和 `status` 来区分预期状态与观测到的状态，第三个字段两者都不是。
# en 21e29c
check-names = 命名
# en 35951a
check-names-reason = 人们会根据 Kubernetes 的其他部分来猜测名称，而版本一旦发布，其中的名称就不能再改。
# en 844d69
check-constants = 枚举值的写法
# en f3387c
check-constants-reason = Kubernetes 的枚举值写成 `IfNotPresent` 这样的形式，`iptables` 等专有名称除外。
# en 773157
check-floats = 浮点数
# en 7236c3
check-floats-reason = 小数经过其他语言或编码时可能发生变化。请使用单位更小的整数，或 `250m` 这样的数量值。
# en 2e850f
check-integer-format = 未指定位宽的整数
# en 3b01d0
check-integer-format-reason = 生成的客户端根据 format（`int32` 或 `int64`）来选择类型。
# en 23ffa9
check-nullable = 可为 null 的字段
# en 48414c
check-nullable-reason = 在合并补丁中，`null` 表示删除字段，因此客户端无法可靠地设置或保留它。
# en 2fce0e
check-required-default = 带默认值的必需字段
# en 55e5b9
check-required-default-reason = 服务器会先填入默认值再检查必需字段，但编辑器和其他校验工具会要求必须给出值。
# en 18fb4c
check-maps-of-objects = 值为对象的映射
# en 58bef0
check-maps-of-objects-reason = 读者无法区分用户起的名称和 API 的字段。请使用带 `name` 的对象列表，并以它为键。
# en 22833a
check-list-type = 未声明类型的列表
# en a7607b
check-list-type-reason = 类型决定了服务器端应用是合并列表（`set`、`map`）还是整体替换（`atomic`，默认），以及是否拒绝重复项。
# en eac113
check-unbounded-lists = 长度不限的列表
# en 2c9326
check-unbounded-lists-reason = 上限以后可以调高，但事后添加必然会破坏兼容性。没有上限时，规则的开销会按请求能容纳的最长列表来估算。
# en ccf9e8
check-unbounded-maps = 大小不限的映射
# en 511a5d
check-unbounded-maps-reason = 上限以后可以调高，但事后添加必然会破坏兼容性。没有上限时，规则的开销会按请求能容纳的最大映射来估算。
# en dedf92
check-unbounded-strings = 长度不限的字符串
# en 5b708a
check-unbounded-strings-reason = 上限以后可以调高，但事后添加必然会破坏兼容性。没有上限时，规则的开销会按 3 MB 的字符串来估算。
# en e1d2fa
check-unbounded-numbers = 范围不限的数字
# en 587cae
check-unbounded-numbers-reason = 模式放行的任何值，无论是负数还是极大的数，控制器都必须能够处理。
# en bb85e3
check-rule-messages = 没有消息的规则
# en c6b3e7
check-rule-messages-reason = 违反规则的人只会看到 CEL 表达式，而不知道应该怎么写。
# en ff3365
check-descriptions = 缺少描述
# en 71b6f6
check-descriptions-reason = `kubectl explain`、编辑器和生成的参考文档能告诉用户的，只有描述。
# en 5fdba7
repair-all = 全部修复
# en 7bf9b3
advice-lacks = `{ $path }` 没有 `{ $keyword }`。
# en b35345
advice-no-bounds = `{ $path }` 既没有 `minimum` 也没有 `maximum`。
# en c3a89d
advice-float = `{ $path }` 是浮点数。
# en 22d772
advice-map-of-objects = `{ $path }` 是值为对象的映射。
# en ea402f
advice-nullable = `{ $path }` 可以为 `null`。
# en cd1002
advice-integer-format = `{ $path }` 既不是 `int32` 也不是 `int64`。
# en c4e052
advice-named-list = `{ $path }` 没有 `x-kubernetes-list-type`。如果名称是唯一的，可以把它设为以 `name` 为键的 `map`。
# en 4cc7fc
repair-atomic = 按现状声明为 atomic
# en b394ad
advice-required-default = `{ $path }` 有默认值，却被设为必需。
# en 505fc8
repair-optional = 设为可选
# en 3b6d70
advice-kind-rule-message = 该类别的规则 `{ $text }` 没有 `message`。
# en ef8cd4
advice-rule-message = `{ $path }` 上的规则 `{ $text }` 没有 `message`。
# en e0a50f
advice-kind-description = 该类别没有描述。
# en beecf6
advice-description = `{ $path }` 没有描述。
# en 539c33
advice-kind-case = 类别 `{ $kind }` 不是 PascalCase 形式。
# en 775384
advice-kind-controller = 类别 `{ $kind }` 是以其控制器命名的。请以被控制的事物来命名。
# en ba2736
advice-secret = `{ $path }` 似乎以明文保存机密。
# en 5486a7
advice-camel-case = `{ $path }` 不是 camelCase 形式，应写作 `{ $right }`。
# en dfc9e9
advice-boolean-name = `{ $path }` 以 `is` 开头。布尔字段不加此前缀：`{ $right }`。
# en 356c96
advice-time-name = `{ $path }` 以 `Timestamp` 结尾。时间字段应命名为 `{ $stem }Time`。
# en 54033c
advice-units = `{ $path }` 是没有注明单位的数字。请把单位写进名称，如 `{ $name }Seconds`。
# en 2bd7a8
advice-choice = `{ $path }` 有枚举值 `{ $choice }`。除非它是专有名称，否则应写作 `{ $right }`。
# en fb284f
advice-status-subresource = 声明了 `status`，但没有启用 status 子资源。
# en d09814
repair-subresource = 启用该子资源
# en fd4687
advice-top-level-field = `{ $path }` 与 `spec` 和 `status` 并列。
# en a0a47f
advice-phase = 有 `status.phase`，却没有 `status.conditions`。
# en ec30e3
advice-conditions-shape = `status.conditions` 不是由声明了字段的对象组成的列表。
# en df4dae
advice-conditions-key = `status.conditions` 没有以 `type` 为键。
# en 6d56c4
repair-conditions-key = 以 type 作为列表的键
# en 96bb37
advice-condition-fields = 状况缺少以下标准字段：`{ $fields }`。
# en 9bae60
advice-not-required = `{ $path }` 没有被设为必需。
# en efb79b
advice-condition-status = 状况的 `status` 应是字符串 `True`、`False` 和 `Unknown` 之一。
