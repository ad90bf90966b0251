# en 2b7442
finding-quiet-rules = { $count } 条规则已通过或没有可校验的字段
# en f580bc
finding-warning = 服务器警告：{ $text }
# en 9d828a
finding-forgiven = { $error }。由于本次更新没有改动该值，此错误被豁免。
# en bb3cdb
finding-pruned = `{ $path }` 是未知字段，服务器不会保留它。
# en eaa295
finding-lost-in-conversion = `{ $path }` 在转换到 { $version } 时丢失，因为该版本没有此字段。
# en d94e7f
finding-pruned-null = `{ $path }` 为 null 但未声明 nullable，服务器不会保留它。
# en 07fea9
finding-unknown-field = `{ $path }` 是未知字段，而客户端要求严格的字段校验。
# en 4b925a
finding-duplicate-field = `{ $path }` 出现了两次，而客户端要求严格的字段校验。
# en 6b9345
finding-defaulted = `{ $path }` 被设为默认值 `{ $value }`。
# en 027133
finding-patch-failed = 补丁的第 { $number } 步失败：{ $message }。
# en debc28
finding-patch-failed-at = 补丁的第 { $number } 步在 `{ $pointer }` 处失败：{ $message }。
# en 09f63d
finding-quota = 配额 `{ $name }`：{ $entry }：已用 { $used }，上限 { $hard }
# en 21f3aa
finding-served = `{ $path }` 现已开始提供服务。
# en ffb47c
finding-unserved = `{ $path }` 已不再提供服务。
# en e8f2eb
rule-passed = `{ $path }` 处的规则 `{ $rule }` 已通过。
# en 7463f2
rule-failed = `{ $path }` 处的规则 `{ $rule }` 未通过：{ $message }
# en 182afa
rule-out-of-budget = `{ $path }` 处的规则 `{ $rule }` 耗尽了该对象的开销预算。
# en c9c0f3
rule-skipped = `{ $path }` 处的规则 `{ $rule }` 没有执行。
# en ab62af
rule-skipped-absent = 该字段不存在或为 null。
# en 9738b8
rule-skipped-no-old-value = 这是一条转换规则，而该字段没有旧值。
# en 2c8575
rule-skipped-errors = 该对象存在类型、大小、枚举或必需字段方面的错误。
# en 65f987
rule-skipped-rule-cost = 之前的一条规则超出了开销上限。
# en 2e241e
rule-skipped-message-cost = 之前的一个 messageExpression 超出了开销上限。
# en 697e89
rule-skipped-budget = 之前的规则已耗尽该对象的开销预算。
# en bb8082
rule-cost = 实际开销为 { $cost }。
# en 097cf5
finding-policy = 策略 `{ $name }`：{ $outcome }
# en e6ec05
finding-policy-no-such-key = 策略 `{ $policy }` 读取了不存在的 `{ $key }`。如果不是拼写错误，请先用 `has()` 检查可选字段，用 `in` 检查映射的键。
# en e9fa75
finding-policy-binding = 策略 `{ $name }`，绑定 `{ $binding }`：{ $outcome }
# en 2b083b
policy-unbound = 没有任何绑定引用此策略，因此它不起作用。
# en 845260
policy-no-params = 没有找到参数，而绑定允许这种情况。
# en 9c7f96
policy-passed = 所有校验均已通过。
# en 1fc04a
policy-passed-with-params = 使用参数 { $params } 时，所有校验均已通过。
# en d7e447
policy-denied = 已拒绝：{ $message }
# en 4cb023
policy-warned = 已放行，但有警告：{ $message }
# en 0e2118
policy-audited = 已记入审计日志：{ $message }
# en ef2a8d
policy-error-ignored = 出现错误，但被 failurePolicy 忽略：{ $message }
# en 4324b5
finding-webhook = Webhook `{ $name }`：{ $outcome }
# en ff6cb1
webhook-allowed = 已允许。
# en 14de88
webhook-patched = 已允许，并附带补丁。
# en bf5b4b
webhook-denied = 已拒绝。
# en ea06d8
webhook-converted = 已转换。
# en 1d0e2c
webhook-not-converted = 转换失败。
# en eb75e4
webhook-call-failed = 调用失败：{ $message }
# en 295a02
webhook-no-stand-in = Playground 不运行任何程序，因此没有服务响应这个 Webhook。请编写一个 Webhook 对象来代替它，或用以下命令跳过此类 Webhook：kubectl annotate namespace kube-system crd-playground.local/skip-webhooks=true
# en 4b122c
webhook-skipped = Playground 无法运行它，已跳过。真实集群会调用它。
# en 37a1b9
webhook-error-ignored = 其 failurePolicy 为 Ignore，因此出现以下错误后请求仍会继续：{ $message }
# en 21a391
mismatch-no-rule = 与此请求无关：没有规则涵盖对此资源的这一操作。
# en 879ee6
mismatch-excluded = 与此请求无关：excludeResourceRules 排除了它。
# en cbe968
mismatch-namespace = 与此请求无关：namespaceSelector 没有选中其命名空间。
# en ec992a
mismatch-object = 与此请求无关：objectSelector 既没有选中新对象，也没有选中旧对象。
# en f326dc
mismatch-condition = 与此请求无关：匹配条件 { $name } 为 false。
# en b728a3
evidence-sent = 发送的内容
# en bb18c9
evidence-answered = 收到的响应
# en 9bf381
evidence-alternative = 备选项 [{ $index }]
# en b14ef4
evidence-fits = 满足
# en 6ae736
evidence-rule = 规则
