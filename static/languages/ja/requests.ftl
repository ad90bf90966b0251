# en 88bbcb
step-discovery = ディスカバリー
# en 007803
step-answered = 応答済み
# en 77e1ec
step-patched = パッチ適用
# en da0922
step-converted = { $to }へ
# en b73daf
step-read = 読み取り
# en e2c42d
step-listed = { $count }件読み取り
# en 8db6ed
step-created = 作成
# en 16334f
step-updated = 更新
# en a021de
step-deleted = 削除
# en 2635b0
step-unchanged = 変更なし
# en 91c117
step-dry-run = ドライラン
# en 5cfd1b
step-watching = 監視中
# en b3186e
step-admin = 管理者
# en 8b9f64
step-errors = エラー{ $count }件
# en 4819ab
step-decoded = デコード済み
# en 8ae0b4
step-fields-added = +{ $count }フィールド
# en 6339e5
step-fields-dropped = −{ $count }フィールド
# en 306244
step-fields-changed = +{ $added } −{ $dropped }フィールド
# en a4a72c
step-no-change = 変更なし
# en 0bab06
step-valid = 有効
# en 612c1c
step-admitted = 許可
# en d937f7
step-not-needed = 不要
# en a33a32
stage-token = { $user }のトークンです。
# en 2e9e34
stage-admin = 呼び出し元は、system:mastersグループのkubernetes-adminです。
# en 3ddae8
stage-impersonated = 呼び出し元は{ $user }(グループ: { $groups })として操作しています。
# en 07741e
stage-discovery = サーバーが自身の情報を返します。etcdからは何も読み取りません。
# en 3bfd42
stage-routed-custom = このパスは、CRDで定義された{ $api_version }の{ $kind }を指します。
# en 0268bd
stage-routed-built-in = このパスは、サーバーに組み込まれた{ $api_version }の{ $kind }を指します。
# en b95904
stage-no-resource = { $version }の{ $resource }は提供されていません。CRDはEstablishedになっていますか？
# en 49fc07
stage-no-version = { $resource }は{ $version }ではなく{ $preferred }で提供されています。バージョンを指定していない場合、kubectlはキャッシュにあったものを使いました。キャッシュは`kubectl api-resources`で更新できます。
# en 1bfc16
stage-no-subresource = { $kind }にサブリソース「{ $subresource }」はありません。
# en 938cad
stage-add-subresource = CRDのバージョンに`subresources.{ $subresource }`を指定すると有効になります。
# en 86aadb
stage-unselectable = `{ $field }`はこのバージョンの`selectableFields`に含まれていません。指定がない場合、選択に使えるのは名前とNamespaceだけです。
# en 43384d
stage-reviewed = サーバーは問い合わせに答えるだけで、何も保存しません。
# en 527195
stage-decoded-stored = 保存されていた内容に、現在のスキーマで改めてプルーニングとデフォルト値の適用が行われます。
# en 899ad8
stage-decoded = 不明なフィールドが削除され、デフォルト値が補われ、各フィールドの管理者が記録されます。
# en e0b76c
stage-strict = クライアントが厳密なフィールド検証を要求したため、次のフィールドは拒否されます: { $fields }。
# en eb8d72
stage-conflict = フィールドを引き継ぐには`--force-conflicts`を付けます。所有者に任せるには、ファイルから取り除きます。
# en 113bf6
stage-patch-type = カスタムリソースは、kubectlがデフォルトで送るstrategic merge patchを受け付けません。`--type=merge`を付けてください。
# en ce8088
stage-mutated = Mutating Webhookがオブジェクトを変更しました。
# en 1935ba
stage-not-mutated = オブジェクトを変更したMutating Webhookはありません。
# en 2c46ce
stage-valid = オブジェクトはスキーマとルールを満たしています。
# en 6a230e
stage-admitted = ポリシー、Webhook、クォータのいずれにも拒否されませんでした。
# en fb1cd3
stage-not-converted = リクエストのバージョンはストレージバージョンと同じです。
# en 70d2a1
stage-converted = オブジェクトは{ $from }から{ $to }に変換されます。
# en 05cc56
stage-key = etcdでのキーは{ $key }です。
# en 572327
stage-keys = etcdでのキーは{ $prefix }で始まります。
# en 89c9b7
stage-unchanged = オブジェクトに変更がないため、何も書き込まれません。
# en e3e47e
stage-dry-run = ドライランではetcdに書き込みません。
# en dd642e
stage-notified = watchとコントローラーにリビジョン{ $revision }が通知されます。
# en 0bb225
stage-watching = リビジョン{ $revision }からwatchを開始しました。
# en e5707b
rbac-privileged = system:mastersのメンバーはあらゆる操作を許可されており、ロールは参照されません。
# en 2c670a
rbac-allowed = { $source }のルール{ $rule }によって許可されています。
# en 695b63
rbac-nearest = 最も近いルールは、{ $source }の{ $rule }です。
# en 506ccf
rbac-other-namespace = これを許可するルールはありますが、{ $source }はそのNamespaceの中でしか効きません。
# en 83c981
rbac-no-rule = 「{ $user }」にバインドされたロールには、{ $target }に関するルールがありません。
# en 33ea54
rbac-lacks-verb = 動詞「{ $verb }」が含まれていません。
# en e6cca9
rbac-lacks-group = APIグループ「{ $group }」が含まれていません。
# en f7cc06
rbac-lacks-resource = リソース「{ $resource }」が含まれていません。
# en d721f6
rbac-lacks-name = リソース名「{ $name }」が含まれていません。
# en 83ed52
rbac-lacks-url = URL「{ $url }」が含まれていません。
# en d9f04c
trigger-retry = 再試行
# en 56d2e1
trigger-timer = タイマー
# en 84f27b
request-authentication = 認証
# en 561b02
request-authorization = 認可
# en c2f54b
request-routing = ルーティング
# en 51f4d9
request-decoding = デコード
# en 74302b
request-mutation = Mutatingアドミッション
# en 83541b
request-validation = 検証
# en 2dd71b
request-admission = Validatingアドミッション
# en a65a66
request-conversion = 変換
# en 85ed20
request-storage = 保存
# en 4a1acb
request-notification = 通知
# en e2a2f8
request-stage-passed = リクエストは{ $stage }の段階を通過しました
# en a38145
request-stage-changed = { $stage }の段階で変更がありました
# en fc1ffa
request-stage-refused = リクエストは{ $stage }の段階で拒否されました
# en f7ba5f
request-conflict = このapplyが変更するフィールドは、別のフィールドマネージャーが所有しています
# en bb2353
request-accepted = サーバーはリクエストを受け入れました: { $outcome }
# en 26294c
request-answered = サーバーはリクエストに応答しました
# en beee21
request-other-version = サーバーの優先バージョンは{ $preferred }ですが、このリクエストは{ $version }です。バージョンを指定していない場合、kubectlはキャッシュにあったものを使いました。キャッシュは`kubectl api-resources`で更新できます。
# en bb0062
request-status-ignored = このkindにはstatusサブリソースがあるため、`status`は無視されます。`--subresource=status`で書き込んでください。
# en 9543cd
request-deletion-held = オブジェクトには削除の印が付いただけです。次のファイナライザーが取り除かれるまで残ります: `{ $finalizers }`
# en 40f478
request-ignored-by-status = statusサブリソースが変更するのは`status`だけなので、`{ $field }`は元のままです。
# en 9dc9e7
request-sender = `{ $client }`が送信しました。きっかけは{ $trigger }です。
# en 8941fc
request-update-diff = 保存済みのオブジェクトと今回の更新
# en 620699
request-create-diff = 送信した内容とサーバーの処理結果
# en a6bd41
request-exchange = HTTPリクエストとレスポンス
# en 29b2d9
request-select-stage = 図の段階を選ぶと、その前後のオブジェクトを確認できます。
# en 184a14
request-applies-patch = この段階では、保存済みのオブジェクトへのパッチの適用も行われます。
# en 68a8b4
request-object-unchanged = この段階でオブジェクトは変わっていません。
# en e3b235
request-whole-object = オブジェクト全体
# en c047c6
request-body-too-large = (ボディが大きすぎるため、保持していません。)
# en 1ef93a
request-from = { $client }から({ $user }として)
# en 02b541
request-response = レスポンス
