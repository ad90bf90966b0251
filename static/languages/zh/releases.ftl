# en 343948
releases-range = { $oldest } 至 { $newest }
# en 09fd48
installs-label = 可安装于 { $releases }
# en 68094d
installs = Kubernetes { $releases } 的空集群会接受它。
# en 830bf2
installs-nowhere-label = 无法安装于任何版本
# en d8720a
installs-nowhere = Playground 已知的所有版本都会拒绝它。
# en 1b0a82
installs-refusal = 在 { $releases } 上于第 { $line } 行被拒绝：{ $reason }
# en b06f68
installs-more-refusals = 另有 { $count } 个原因。
# en 7b90fe
installs-refused-label = { $releases } 会拒绝
# en f4a7b0
installs-refused = Kubernetes { $releases } 会拒绝此处：{ $reason }
# en f9e8d8
installs-supported-since = 此项目支持 { $oldest } 及之后的所有版本。
# en fbc2b5
installs-needs = 这需要 Kubernetes { $release } 或更高版本。
# en b4a85b
installs-needs-function = 以这种方式调用 `{ $name }` 需要 Kubernetes { $release } 或更高版本。
# en 5e5544
installs-needs-two-variables = 带两个变量的 `{ $name }` 需要 Kubernetes { $release } 或更高版本。只用一个变量 `k` 时，映射的值是 `self[k]`。
# en 690d8a
kind-newer-label = 需要 Kubernetes { $release }
# en c9a579
kind-newer = Kubernetes 从 { $release } 起才提供 `{ $api_version }` 的 `{ $kind }`，而此集群是 { $present }。
# en 734797
cases-releases-as-expected = { $name }：在 { $releases } 上符合预期
# en d0c892
cases-releases-not-as-expected = { $name }：在 { $releases } 上不符合预期
# en 0dc5b4
cases-crd-refused = CRD 被拒绝
# en 004b2c
cases-older-releases = { $full } 之前的版本只决定 CRD 是否被接受，其对象按 { $full } 的方式校验。
# en edcddd
mutation-changed = 第 { $number } 项变更修改了该对象。
# en c6266a
mutation-unchanged = 第 { $number } 项变更没有改变该对象。
# en eaf7a5
mutation-test-failed = 第 { $number } 项变更已被丢弃，因为其 JSON 补丁中的 `test` 未通过。
# en 7ff61c
stage-mutated-by-policy = 某个变更准入策略修改了该对象。
# en 3a1aa9
stage-mutated-by-both = 变更准入策略和变更 Webhook 都修改了该对象。
# en e0153d
stage-not-mutated-by-policy = 没有变更准入策略或 Webhook 修改该对象。
