# en 9e6b36
hover-rule = 规则：`{ $rule }`
# en 27a863
hover-item = 元素
# en a248fc
completion-required = { $type_name }，必需
# en 05ac9a
completion-function = 函数
# en 7e4d2e
outline-rules = { $count } 条规则
# en 1f443e
outline-range = { $least } 到 { $most }
# en 36ab25
outline-list = 列表
# en 52ebbb
outline-map = 映射
# en 66a770
outline-int-or-string = int 或 string
# en 10fee7
sample-not-valid = 尚未通过校验：{ $why }
# en 32dec8
sample-status-required = `status` 是必需的，但它是子资源，创建时会被丢弃
# en 149919
sample-required = `{ $field }` 是必需的
# en fd5087
draft-no-object = 所有文件中都没有类别为 { $kind } 的可读对象。
# en 3a8b98
draft-group = 无法用 CRD 定义 { $kind }：CRD 的组名必须包含点号，如 example.com/v1，而 { $api_version } 没有。
# en 69cad9
draft-unreadable = 无法用 CRD 定义 { $kind }：{ $error }。
# en 7c6e83
draft-refused = 无法用 CRD 定义 { $kind }。服务器会返回：{ $reason }
# en 1c86de
draft-name-taken = 无法用 CRD 定义 { $kind }：{ $group } 中的另一个类别占用了它的某个名称。
