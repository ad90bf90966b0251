# en 38ef34
two-sentences = { $first }{ $second }
# en 2a0a8f
type-name-int-or-string = integer 或 string
# en 139957
type-boolean = 布尔值
# en 4c143d
type-integer = 整数
# en 8561cc
type-int-or-string = 整数或字符串
# en 39cf2d
type-number = 数字
# en df7680
type-string = 字符串
# en f3ee06
type-array = 列表
# en fe19e4
type-object = 对象
# en 4ed583
error-whole-object = 该对象
# en b2d7c3
error-required-label = 缺少 { $name }
# en e7cbf7
error-required = { $subject } 是必需的。
# en 72a8e7
error-type-label = 必须是{ $wanted }
# en a09a49
error-type = `{ $path }` 必须是{ $wanted }。
# en 782faa
error-type-found = { $subject } 必须是{ $wanted }，但实际是{ $found }。
# en 7e9f6d
error-format-label = 不是有效的 { $format }
# en eac8af
error-format = { $subject } 必须符合 `{ $format }` 格式。
# en 83417a
error-format-example = { $subject } 必须符合 `{ $format }` 格式，例如 `{ $example }`。
# en 1c1c60
error-pattern-label = 与正则表达式不匹配
# en f37bb8
error-pattern = { $subject } 必须匹配正则表达式 `{ $pattern }`。
# en c535af
error-no-such-key-label = 规则读取了不存在的 { $key }
# en 5c6774
error-no-such-key = { $subject } 上的规则读取了不存在的 `{ $key }`，这算作失败。请先用 `has()` 检查可选字段，用 `in` 检查映射的键。
# en 68ad44
error-name-label = 名称无效
# en d14aac
error-name = { $subject } 只能包含小写字母、数字、`-` 和 `.`，并且点号之间的每一部分都必须以字母或数字开头和结尾。
# en bef06f
error-enum-label = 可选值：{ $choices }
# en 59d292
error-enum = { $subject } 必须是 { $choices } 之一。
# en afe782
error-duplicate-label = 重复
# en c4a76f
error-duplicate = { $subject } 与前面的元素重复，而该列表的类型是 `{ $list_type }`。
# en 63b7ef
error-junctor-label = 不满足 { $keyword }
# en 25219a
error-any-of = { $subject } 必须至少满足一个备选项（`anyOf`）。
# en 48d680
error-one-of = { $subject } 必须恰好满足一个备选项（`oneOf`）。
# en d34e1e
error-all-of = { $subject } 必须满足所有约束（`allOf`）。
# en 687ae4
error-not = { $subject } 的形式被模式所禁止（`not`）。
# en a42c95
error-other = { $subject }：{ $detail }
# en a6a00b
error-maximum-label = 最大为 { $limit }
# en 8a04f0
error-maximum = { $subject } 不能大于 { $limit }。
# en dbaa0c
error-minimum-label = 最小为 { $limit }
# en a2f504
error-minimum = { $subject } 不能小于 { $limit }。
# en 3fc338
error-below-label = 须小于 { $limit }
# en 86d4a8
error-below = { $subject } 必须小于 { $limit }。
# en 7f03bc
error-above-label = 须大于 { $limit }
# en b5d968
error-above = { $subject } 必须大于 { $limit }。
# en 5b1c1e
error-multiple-label = 须为 { $limit } 的倍数
# en 88d274
error-multiple = { $subject } 必须是 { $limit } 的倍数。
# en 6b277b
error-max-length-label = 最多 { $count } 个字符
# en c33f70
error-max-length = { $subject } 最多只能有 { $count } 个字符。
# en 6fbc5b
error-max-bytes-label = 最多 { $count } 字节
# en 40e1f7
error-max-bytes = { $subject } 最多只能有 { $count } 字节。
# en 0aa50b
error-min-length-label = 至少 { $count } 个字符
# en aa48e9
error-min-length = { $subject } 至少要有 { $count } 个字符。
# en 5f41ed
error-max-items-label = 最多 { $count } 个元素
# en 41d274
error-max-items = { $subject } 最多只能有 { $count } 个元素。
# en f7bbde
error-min-items-label = 至少 { $count } 个元素
# en 78b884
error-min-items = { $subject } 至少要有 { $count } 个元素。
# en b85283
error-max-entries-label = 最多 { $count } 个条目
# en 879e53
error-max-entries = { $subject } 最多只能有 { $count } 个条目。
# en f36c30
error-min-entries-label = 至少 { $count } 个条目
# en 7f1f63
error-min-entries = { $subject } 至少要有 { $count } 个条目。
