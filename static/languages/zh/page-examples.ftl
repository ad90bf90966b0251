# en 62dfb8
examples = 示例
# en a19823
examples-no-such = 没有名为“{ $name }”的示例。
# en 1b9f88
examples-fetching = 正在从 GitHub 获取 { $project }…
# en 1ecae3
examples-recipes = 常用写法
# en 8f0cb9
examples-working = 带 Operator 或 Webhook
# en c51a55
examples-projects = 项目（从 GitHub 获取）
# en 3ad3b4
example-immutable = 不可变字段
# en 6c815f
example-immutable-summary = 既不能更改，也不能删除
# en 9a2e14
example-set-once = 只能设置一次的字段
# en fd4c94
example-set-once-summary = 起初可选，设置后固定
# en f96e12
example-one-of = 多个字段中选一个
# en b7ba9d
example-one-of-summary = 有且仅有一个，并给出清晰的消息
# en a494e4
example-conditions = 状况（Condition）
# en 841a06
example-conditions-summary = 标准结构，可用于 kubectl wait
# en 792aca
example-keyed-list = 带键的列表
# en 55c6a1
example-keyed-list-summary = 不允许重复，逐项合并
# en db1bc0
example-two-versions = 两个版本
# en 8a39d1
example-two-versions-summary = 一个用于存储，一个已弃用
# en fb3b57
example-website = 网站
# en 47fad0
example-website-summary = 由 Operator 维护的子对象
# en 6d057e
example-database = 数据库
# en c6cc6d
example-database-summary = 状况和 Finalizer
# en 84b0c4
example-certificate = 证书
# en f667b5
example-certificate-summary = 按时续期的 Secret
# en 709772
example-pizza-order = 披萨订单
# en 4c7a37
example-pizza-order-summary = 逐步推进的 status
# en 0d317a
example-webhooks = Webhook
# en c85dd7
example-webhooks-summary = 设置默认值、拒绝和转换
# en 82136d
example-gateway-api-summary = HTTPRoute 和 Gateway
