# en 9e6b36
hover-rule = ルール: `{ $rule }`
# en 27a863
hover-item = 要素
# en a248fc
completion-required = { $type_name }、必須
# en 05ac9a
completion-function = 関数
# en 7e4d2e
outline-rules = ルール{ $count }件
# en 1f443e
outline-range = { $least }〜{ $most }
# en 36ab25
outline-list = リスト
# en 52ebbb
outline-map = マップ
# en 66a770
outline-int-or-string = intまたはstring
# en 10fee7
sample-not-valid = まだ有効ではありません: { $why }
# en 32dec8
sample-status-required = `status`は必須ですが、サブリソースのため作成時に削除されます
# en 149919
sample-required = `{ $field }`は必須です
# en fd5087
draft-no-object = kindが{ $kind }の読み取れるオブジェクトが、どのファイルにもありません。
# en 3a8b98
draft-group = { $kind }はCRDで定義できません。CRDのグループにはexample.com/v1のようにドットが必要ですが、{ $api_version }にはありません。
# en 69cad9
draft-unreadable = { $kind }はCRDで定義できません: { $error }。
# en 7c6e83
draft-refused = { $kind }はCRDで定義できません。サーバーは次のように応答します: { $reason }
# en 1c86de
draft-name-taken = { $kind }はCRDで定義できません。{ $group }の別のkindと名前が重複しています。
