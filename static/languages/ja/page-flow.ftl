# en 7e991c
flow = リクエストの流れ
# en 461582
flow-earlier = 前のリクエスト
# en d33c6a
flow-later = 次のリクエスト
# en fbc9a0
flow-position = リクエスト { $number }/{ $count }
# en e2e952
flow-hint = ファイルを適用するかコマンドを実行すると、APIサーバー内の経路が表示されます。
# en cc3756
flow-whole-diagram = 図の全体
# en 1d5e5c
flow-unfold = 図の全体を表示
# en 2de9bb
flow-fold = 図を1行に折りたたむ
# en 6bf4ab
flow-outcome = 結果
# en 0f134c
flow-failures = 失敗したリクエスト
# en ef641f
flow-failed = 失敗: { $count }件
# en 6a3b72
flow-new-path = 追加されたパス
# en 655ae1
flow-path-gone = 削除されたパス
# en 7396bc
flow-reconcile = Reconcile
# en 36a30e
flow-more-requests = ほか{ $count }件
# en 967486
diagram-client = クライアント
# en 8447b1
diagram-client-failed = 失敗
# en 07755d
diagram-client-succeeded = 成功
# en 9c56b9
diagram-authenticate = 認証
# en 9de66f
diagram-authenticate-idle = ユーザー
# en 175400
diagram-authorize = 認可
# en 4b5d66
diagram-route = ルーティング
# en 4a089a
diagram-route-idle = リソースへ
# en e32553
diagram-decode = プルーニング
# en f022d1
diagram-decode-idle = デフォルト値も
# en 9168d4
diagram-mutate = 変更
# en 3bf89c
diagram-mutate-idle = Webhook
# en 897c7a
diagram-validate = 検証
# en 5fa4f0
diagram-validate-idle = スキーマ、CEL
# en bb7c8a
diagram-admit = アドミッション
# en babf32
diagram-admit-idle = ポリシーなど
# en 7fe2d8
diagram-convert = 変換
# en eceb24
diagram-convert-idle = 保存用に
# en 1ff2c3
diagram-store-idle = 変更なし
# en 735eb7
diagram-notify = 通知
# en 46942e
diagram-notify-idle = イベントなし
# en 18a591
diagram-passed = { $name } { $summary }、通過
# en da4a29
diagram-changed = { $name } { $summary }、変更あり
# en c6e9c5
diagram-refused = { $name } { $summary }、拒否
# en b24e3b
diagram-not-involved = { $name } { $summary }、対象外
# en 29e6c6
diagram-not-reached = { $name } { $summary }、未到達
# en 06c7a4
clock = クラスターの時計
# en 6eb420
clock-pause = 一時停止
# en 97adae
clock-resume = 再開
# en 4d6d97
clock-skip = 進める
# en 287adf
clock-seconds = { $count }秒
# en 63f4a9
clock-minutes = { $count }分
# en 94263a
clock-hours = { $count }時間
# en 160528
clock-days = { $count }日
# en 73fafa
clock-hold = コントローラーを止める
# en 0e9acf
clock-release = コントローラーを動かす
# en 5eba00
clock-step = ステップ実行({ $waiting }件待機中)
# en aebb42
clock-step-hint = Reconcileを1回実行します
