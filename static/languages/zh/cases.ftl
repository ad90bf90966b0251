# en 3f9288
cases-introduction =
    用例是你的 CRD 应当接受或拒绝的对象。每个用例都会在所有提供服务的版本上试一遍，每次编辑 CRD 后都会重试。
    可以用上方的按钮添加，也可以在任意文件中的对象上方写 `# should pass: 标题` 或 `# should fail: 标题`。
# en 58f9bc
cases-as-expected = { $count } 个用例，全部符合预期
# en b9f0ae
cases-not-as-expected = { $count } 个用例，其中 { $wrong } 个不符合预期
# en 70d69a
cases-table = { $kind } 的用例
# en 819a14
cases-should = 预期
# en 331ce1
cases-passes = 通过
# en 43b967
cases-fails = 失败
# en 2e4b25
cases-fails-unknown-field = 失败：未知字段
# en 6a31b0
cases-fails-metadata = 失败：metadata
# en 42c3e0
cases-cannot-start = 无法开始
# en 6220ef
cases-accepted = 服务器接受了它。
# en fbed44
cases-refused = 服务器拒绝了它。
# en 1f118d
cases-refused-early = 服务器拒绝了它，但原因不是模式中的限制或规则。这是此用例想要的失败吗？
# en c5155b
cases-before-refused = 服务器拒绝了更新前的对象。
# en ed41d0
cases-untested-rules = { $count } 条规则没有任何用例能使其失败
# en 6da076
cases-rule-errors = `{ $place }` 处的 `{ $rule }` 以错误告终，从未得到 false。
# en 76d37b
cases-rule-passes = `{ $place }` 处的 `{ $rule }` 总是通过。
# en d1b54d
cases-rule-idle = `{ $place }` 处的 `{ $rule }` 从未执行。
# en 57e1c2
cases-should-pass = 通过
# en 2d13b3
cases-should-fail = 失败
# en b471f0
cases-should-pass-update = 更新通过
# en 6ee57b
cases-should-fail-update = 更新失败
# en 0ddbd8
cases-misspelt = 这条注释不构成用例。你是指 `{ $right }: 标题` 吗？
# en 26299e
cases-before-unreadable = 无法读取此更新之前的对象。
# en eac816
cases-no-object = 这条注释下面没有可读的对象。
# en ad706a
cases-no-case = 这条注释后面没有用例。
# en dd378e
cases-no-crd = 没有 CRD 定义 `{ $api_version }` 的 `{ $kind }`。
# en bd5291
cases-no-version = `{ $kind }` 没有提供服务的版本 `{ $name }`。
# en 529e0f
cases-other-object = 更新的类别、名称和命名空间必须与更新前的对象一致。
# en 41d08e
cases-file-has-no-object = { $file } 中没有类别由 CRD 定义的可读对象。
# en f9c98e
cases-apply-first = 更新以已存储的对象为起点。请先应用 { $file }，再编辑它。
# en d51a32
export-mend-cases = 请先修复无法运行的用例。
# en 26a81d
export-no-cases = 没有可导出的用例。
# en 745814
export-mend-crd = 请先修复 { $name }，服务器会拒绝它。
# en fb61af
export-should-pass = 在 { $version } 中应当通过：{ $title }
# en 87535e
export-should-fail = 在 { $version } 中应当失败：{ $title }
# en b2e9f6
export-should-pass-update = 在 { $version } 中，此更新应当通过：{ $title }
# en e2cabb
export-should-fail-update = 在 { $version } 中，此更新应当失败：{ $title }
