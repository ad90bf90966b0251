# en 2b7442
finding-quiet-rules = 合格した、または対象のフィールドがなかったルール{ $count }件
# en f580bc
finding-warning = サーバーからの警告: { $text }
# en 9d828a
finding-forgiven = { $error }。今回の更新はこの値を変更しないため、許容されます。
# en bb3cdb
finding-pruned = `{ $path }`は不明なフィールドのため、サーバーは保存しません。
# en eaa295
finding-lost-in-conversion = { $version }にはこのフィールドがないため、`{ $path }`は変換で失われます。
# en d94e7f
finding-pruned-null = `{ $path }`はnullですがnullableではないため、サーバーは保存しません。
# en 07fea9
finding-unknown-field = `{ $path }`は不明なフィールドで、クライアントは厳密なフィールド検証を要求しています。
# en 4b925a
finding-duplicate-field = `{ $path }`が2回現れており、クライアントは厳密なフィールド検証を要求しています。
# en 6b9345
finding-defaulted = `{ $path }`にデフォルト値`{ $value }`が設定されます。
# en 027133
finding-patch-failed = パッチの{ $number }番目の操作が失敗しました: { $message }。
# en debc28
finding-patch-failed-at = パッチの{ $number }番目の操作(`{ $pointer }`)が失敗しました: { $message }。
# en 09f63d
finding-quota = クォータ`{ $name }`: { $entry }: { $hard }のうち{ $used }を使用
# en 21f3aa
finding-served = `{ $path }`が提供されるようになりました。
# en ffb47c
finding-unserved = `{ $path }`は提供されなくなりました。
# en e8f2eb
rule-passed = `{ $path }`のルール`{ $rule }`に合格しました。
# en 7463f2
rule-failed = `{ $path }`のルール`{ $rule }`が失敗しました: { $message }
# en 182afa
rule-out-of-budget = `{ $path }`のルール`{ $rule }`が、オブジェクトのコスト予算を使い切りました。
# en c9c0f3
rule-skipped = `{ $path }`のルール`{ $rule }`は実行されませんでした。
# en ab62af
rule-skipped-absent = フィールドが存在しないか、nullです。
# en 9738b8
rule-skipped-no-old-value = これは遷移ルールですが、フィールドに以前の値がありません。
# en 2c8575
rule-skipped-errors = オブジェクトに、型、サイズ、enum、または必須フィールドのエラーがあります。
# en 65f987
rule-skipped-rule-cost = 先に実行されたルールがコストの上限を超えました。
# en 2e241e
rule-skipped-message-cost = 先に実行されたmessageExpressionがコストの上限を超えました。
# en 697e89
rule-skipped-budget = 先に実行されたルールが、オブジェクトのコスト予算を使い切りました。
# en bb8082
rule-cost = コストは{ $cost }でした。
# en 097cf5
finding-policy = ポリシー`{ $name }`: { $outcome }
# en e6ec05
finding-policy-no-such-key = ポリシー`{ $policy }`が、存在しない`{ $key }`を参照しています。綴りの誤りでなければ、省略可能なフィールドは`has()`で、マップのキーは`in`で先に確認してください。
# en e9fa75
finding-policy-binding = ポリシー`{ $name }`、バインディング`{ $binding }`: { $outcome }
# en 2b083b
policy-unbound = このポリシーを指定するバインディングがないため、何も行われません。
# en 845260
policy-no-params = パラメーターが見つかりませんでしたが、バインディングはそれを許可しています。
# en 9c7f96
policy-passed = すべてのバリデーションに合格しました。
# en 1fc04a
policy-passed-with-params = パラメーター{ $params }で、すべてのバリデーションに合格しました。
# en d7e447
policy-denied = 拒否されました: { $message }
# en 4cb023
policy-warned = 警告付きで許可されました: { $message }
# en 0e2118
policy-audited = 監査ログに記録されました: { $message }
# en ef2a8d
policy-error-ignored = エラーが発生しましたが、failurePolicyにより無視されます: { $message }
# en 4324b5
finding-webhook = Webhook `{ $name }`: { $outcome }
# en ff6cb1
webhook-allowed = 許可されました。
# en 14de88
webhook-patched = パッチ付きで許可されました。
# en bf5b4b
webhook-denied = 拒否されました。
# en ea06d8
webhook-converted = 変換されました。
# en 1d0e2c
webhook-not-converted = 変換に失敗しました。
# en eb75e4
webhook-call-failed = 呼び出しに失敗しました: { $message }
# en 295a02
webhook-no-stand-in = プレイグラウンドはプログラムを実行しないため、このWebhookに応答するものがありません。代わりにWebhookオブジェクトを書くか、次のコマンドでこのようなWebhookをスキップしてください: kubectl annotate namespace kube-system crd-playground.local/skip-webhooks=true
# en 4b122c
webhook-skipped = プレイグラウンドでは実行できないため、スキップしました。実際のクラスターでは呼び出されます。
# en 37a1b9
webhook-error-ignored = failurePolicyがIgnoreのため、次のエラーの後もリクエストは続行されます: { $message }
# en 21a391
mismatch-no-rule = このリクエストは対象外です。このリソースへのこの操作を指定するルールがありません。
# en 879ee6
mismatch-excluded = このリクエストは対象外です。excludeResourceRulesで除外されています。
# en cbe968
mismatch-namespace = このリクエストは対象外です。NamespaceがnamespaceSelectorに一致しません。
# en ec992a
mismatch-object = このリクエストは対象外です。新旧どちらのオブジェクトもobjectSelectorに一致しません。
# en f326dc
mismatch-condition = このリクエストは対象外です。マッチ条件{ $name }がfalseです。
# en b728a3
evidence-sent = 送信内容
# en bb18c9
evidence-answered = 応答内容
# en 9bf381
evidence-alternative = 選択肢[{ $index }]
# en b14ef4
evidence-fits = 満たしています
# en 6ae736
evidence-rule = ルール
