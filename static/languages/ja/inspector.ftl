# en aaef9c
blocks-server-says = サーバーの応答
# en 14b9b4
blocks-more = ほか{ $more }件。
# en 04b47e
blocks-more-lines = …ほか{ $count }行
# en 72f4fc
bench-refused = `{ $kind }`のCRDはサーバーに拒否されるため、何も試せません。
# en ce876f
object-terminating = 削除中 · { $version }
# en b5b2be
object-stored-as = `{ $id }`に、`{ $version }`としてリビジョン{ $revision }で保存されています。
# en ec75a2
object-views = 保存内容と提供内容
# en 1b0dfe
object-in-etcd = etcd内
# en 4ef377
object-also-served = { $title }、{ $version }でも同じ内容
# en 3acb3b
object-served = { $version }で提供される内容
# en cff9d3
object-unreadable = `{ $version }`では読み取れません: { $message }
# en d82334
object-loses = `{ $version }`で読み取ると、`{ $fields }`がなくなります。
# en 3241c0
object-gone = オブジェクトはもう存在しません
# en 15ae24
object-gone-key = etcdの`{ $id }`には何もありません。
# en 856a0f
managers-heading = 各フィールドの管理者
# en 911101
managers-table = フィールドマネージャー
# en 21cb2e
managers-field = フィールド
# en 0d47cd
managers-manager = 管理者
# en c57d43
deletion-blocked = 削除を妨げているもの
# en 4d422f
deletion-would-block = 削除した場合に妨げになるもの
# en a0dcc9
deletion-refused = サーバーに拒否されます: { $why }
# en 7ce54a
deletion-foreground = ファイナライザー`{ $finalizer }`は、削除をブロックする従属オブジェクトがなくなるまで残ります。
# en 6c7427
deletion-cleanup = ファイナライザー`{ $finalizer }`は、このkindのオブジェクトがすべてなくなるまで残ります。
# en da6a3f
deletion-orphan = ファイナライザー`{ $finalizer }`は、このオーナーを参照する従属オブジェクトがなくなるまで残ります。
# en 5fffbd
deletion-finalizer = ファイナライザー`{ $finalizer }`は、コントローラーかユーザーが取り除くまで残ります。
# en afde82
deletion-namespace = Namespaceは空になるまで削除されません。
# en a9b034
deletion-waits = { $count }個のオブジェクトを待っています。
# en 7e5471
family-heading = オーナーと従属オブジェクト
# en e66a20
family-self = このオブジェクト
# en 3ca0cb
family-not-found = 見つかりません
# en b54018
family-rest = 残りは省略しています。
# en aba2f7
audit-acting = { $time } { $client }({ $acting }として)
# en 921dbd
audit-gone = このイベントはもうログに残っていません
# en 89ad5c
columns-no-crd = エディターにもクラスターにもCRDがありません。
# en 078c03
columns-not-served = このバージョンは提供されていないため、表はありません。
# en 6a98c9
columns-table = 表示列
# en 3d7d4c
columns-origin = 取得元
# en 3dddb5
columns-bad-path = `{ $name }`のパスを解析できないため、表はその手前で終わります。
# en 01335e
columns-empty = `{ $name }`は空です。`{ $path }`に`{ $kind }`型の値を持つオブジェクトがありません。
# en a8fd4f
columns-no-objects = エディターとetcdにある、このバージョンのオブジェクトがここに表示されます。
# en 70ef8e
schema-field-gone = このフィールドはもうスキーマにありません
# en 31ee63
schema-field-required = 必須
# en 2d665d
schema-rule = `{ $source }`。推定コスト: { $cost }。
# en f7a92a
schema-rule-with-message = `{ $source }`。違反時は「{ $message }」。推定コスト: { $cost }。
# en fb20ee
scratchpad-not-yaml = `{ $name }`はYAMLとして不正です: { $error }
# en 4a4441
scratchpad-untyped = このフィールドには型がないため、ルールを置けません。
# en 6a9774
scratchpad-does-not-compile = コンパイルできません
# en fc4109
scratchpad-no-old-self = `oldSelf`がないため、このようなルールは実行されません。下で値を指定するか、オブジェクトを保存してください。
# en 67f43d
scratchpad-result = 結果
# en fd1246
scratchpad-error = エラーで終了します: { $error }
# en 0aa7d1
scratchpad-type = 型は`{ $type_name }`です。
# en 0f195b
scratchpad-type-optional = 型は`{ $type_name }`です(`optionalOldSelf: true`の場合)。
# en c79ef3
scratchpad-estimate = 推定コストは{ $estimate }です。
# en f78803
scratchpad-costs = 推定コストは{ $estimate }、実際のコストは{ $cost }です。
# en b6e3e1
scratchpad-self-from = `self`の取得元: { $origin }
# en a298f7
scratchpad-input-from = { $name }(取得元: { $origin })
# en d45fd7
scratchpad-origin-typed = 入力した値
# en aa21bb
scratchpad-origin-sample = サンプル
# en bc7f80
scratchpad-origin-stored = 保存済みの{ $name }
# en e445f5
fix-add-rule = ルールとして追加
# en c017de
access-all-namespaces = すべてのNamespace
# en b1b46f
access-group = グループ{ $name }
# en 13405f
access-acting = { $acting }(操作中)
# en 616ab4
access-cluster-scoped = `{ $resource }`はNamespaceに属さないため、ClusterRoleBindingだけが有効です。
# en a2855f
access-more-subjects = 残り{ $count }件のサブジェクトは検索で表示できます。
# en a53658
access-choose = セルを選ぶと、許可しているルールや不足しているものを確認できます。
# en a0ea6d
access-yes = 可
# en ec94be
access-no = 不可
# en 192791
access-some = 一部
# en cec962
access-named-only = ルールで名前を指定されたオブジェクトに限られます。
