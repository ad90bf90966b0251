# en 343948
releases-range = { $oldest }〜{ $newest }
# en 09fd48
installs-label = { $releases }にインストール可能
# en 68094d
installs = Kubernetes { $releases }の空のクラスターは、これを受け入れます。
# en 830bf2
installs-nowhere-label = どのリリースにもインストール不可
# en d8720a
installs-nowhere = Playgroundが対応するすべてのリリースが、これを拒否します。
# en 1b0a82
installs-refusal = { $releases }では{ $line }行目で拒否されます: { $reason }
# en b06f68
installs-more-refusals = ほかに{ $count }件の理由があります。
# en 7b90fe
installs-refused-label = { $releases }では拒否
# en f4a7b0
installs-refused = Kubernetes { $releases }はこれを拒否します: { $reason }
# en f9e8d8
installs-supported-since = このプロジェクトは{ $oldest }以降のすべてのリリースをサポートしています。
# en fbc2b5
installs-needs = これにはKubernetes { $release }以降が必要です。
# en b4a85b
installs-needs-function = この形で`{ $name }`を呼び出すには、Kubernetes { $release }以降が必要です。
# en 5e5544
installs-needs-two-variables = 変数を2つ取る`{ $name }`には、Kubernetes { $release }以降が必要です。変数が`k`の1つだけなら、マップの値は`self[k]`です。
# en 690d8a
kind-newer-label = Kubernetes { $release }が必要
# en c9a579
kind-newer = Kubernetesが`{ $api_version }`の`{ $kind }`を提供するのは{ $release }以降ですが、このクラスターは{ $present }です。
# en 734797
cases-releases-as-expected = { $name }: { $releases }で期待どおり
# en d0c892
cases-releases-not-as-expected = { $name }: { $releases }で期待と異なる
# en 0dc5b4
cases-crd-refused = CRDが拒否される
# en 004b2c
cases-older-releases = { $full }より前のリリースで決まるのは、CRDが受け入れられるかどうかだけです。オブジェクトは{ $full }と同じように検証されます。
# en edcddd
mutation-changed = ミューテーション{ $number }がオブジェクトを変更しました。
# en c6266a
mutation-unchanged = ミューテーション{ $number }はオブジェクトを変更しませんでした。
# en eaf7a5
mutation-test-failed = JSONパッチの`test`が失敗したため、ミューテーション{ $number }は破棄されました。
# en 7ff61c
stage-mutated-by-policy = MutatingAdmissionPolicyがオブジェクトを変更しました。
# en 3a1aa9
stage-mutated-by-both = MutatingAdmissionPolicyとMutating Webhookがオブジェクトを変更しました。
# en e0153d
stage-not-mutated-by-policy = オブジェクトを変更したMutatingAdmissionPolicyやWebhookはありません。
