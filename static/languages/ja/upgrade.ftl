# en d84552
upgrade-introduction = CRDを適用してから編集してください。その編集で何が壊れるかを、適用する前にこのタブで確認できます。
# en 6d83e6
inspector-outdated = `{ $file }`は有効なYAMLではありません。以下は、その前の内容についての結果です。
# en 75af18
upgrade-refused = 適用済みの`{ $name }`に対して、{ $file }はサーバーに拒否されます
# en 5d73bd
upgrade-not-breaking = 適用済みの`{ $name }`に対して、{ $file }に破壊的変更はありません
# en dfff15
upgrade-harmful = { $file }は、適用済みの`{ $name }`の保存されているオブジェクトに悪影響を与えます
# en 9280f1
upgrade-breaking = 適用済みの`{ $name }`に対して、{ $file }に破壊的変更が{ $count }件あります
# en 6346dc
upgrade-change-at = `{ $place }`: { $text }
# en 43a66b
upgrade-tally = 保存済みオブジェクト{ $stored }件のうち、無効{ $invalid }件、許容{ $forgiven }件、データ消失{ $losing }件
# en f2fa63
upgrade-unreachable = 提供されるバージョンがないため、保存済みオブジェクト{ $stored }件にアクセスできなくなります。
# en 4d6303
upgrade-no-new-harm = 保存済みオブジェクト{ $stored }件に、新たな問題は生じません
# en 0db4c4
upgrade-harmless = 保存済みオブジェクト{ $stored }件は、提供されるすべてのバージョンで有効なまま、データも失われません。
# en b00cd8
upgrade-object-as-before = `{ $name }`(以前から)
# en 763c36
upgrade-object-through = `{ $name }`({ $versions }経由)
# en db4622
upgrade-object-through-as-before = `{ $name }`({ $versions }経由、以前から)
# en 61e1f1
upgrade-forgiven = { $subject }はスキーマに違反しますが、ラチェットにより許容されます。
# en 00fba5
upgrade-forgiven-until = { $subject }はスキーマに違反しますが、`{ $frozen }`を変更するまではラチェットにより許容されます。
# en 478f31
upgrade-stuck = { $subject }は無効です。修正するまで、`{ $frozen }`への変更はすべて拒否されます。
# en 1eae31
upgrade-invalid = { $subject }は無効です。修正するまで、更新はすべて拒否されます。
# en c878bf
upgrade-unconverted = { $subject }は変換できません。変換Webhookが失敗します。
# en 3dbb8e
upgrade-loses = { $subject }は`{ $fields }`を失います。
# en 96eb7d
change-webhook-removed = 変換Webhookが削除されるため、バージョン間の変換は`apiVersion`の書き換えだけになります。
# en 576c5e
change-version-removed = このバージョンは提供されなくなります。
# en 1a3a04
change-name-removed = `{ $name }`が`{ $list }`からなくなります。
# en 2d95db
change-subresource = `{ $name }`サブリソースが変わり、クライアントの書き込み方法も変わります。
# en 387c22
change-selectable-field = `{ $field }`をフィールドセレクターで使えなくなります。
# en f22d8f
change-not-stored = ストレージバージョン`{ $storage }`にこのフィールドがないため、値はプルーニングされます。
# en a795b1
change-type = 型が`{ $from }`から`{ $to }`に変わります。
# en e059a7
change-required = `{ $name }`が必須になります。
# en 92aff3
change-field-removed = `{ $step }`が削除されるため、その値はプルーニングされます。
# en b0e5b7
change-field-declared = 任意の値を持てた箇所に、スキーマが付きます。
# en 2fdab3
change-rule = ルール`{ $source }`が追加されます。
# en 59432e
change-harmless-rule = ルール`{ $source }`が追加されますが、以前のスキーマで有効だった値はすべて合格します。
# en cf28c2
change-constraint-added = `{ $keyword }: { $to }`が追加されるため、これまで通っていた値が拒否される可能性があります。
# en 4e05e1
change-constraint = `{ $keyword }`が`{ $from }`から`{ $to }`に変わるため、これまで通っていた値が拒否される可能性があります。
# en 8e3fd8
change-behaviour-added =
    { $effect ->
        [reading] `{ $keyword }: { $to }`が追加されるため、このフィールドを持たないオブジェクトの読み取り結果が変わります。
        [items] `{ $keyword }: { $to }`が追加されるため、要素のマージ方法と識別方法が変わります。
       *[applying] `{ $keyword }: { $to }`が追加されるため、サーバーサイドApplyでのマージ方法が変わります。
    }
# en b95b80
change-behaviour-removed =
    { $effect ->
        [reading] `{ $keyword }: { $from }`が削除されるため、このフィールドを持たないオブジェクトの読み取り結果が変わります。
        [items] `{ $keyword }: { $from }`が削除されるため、要素のマージ方法と識別方法が変わります。
       *[applying] `{ $keyword }: { $from }`が削除されるため、サーバーサイドApplyでのマージ方法が変わります。
    }
# en c00eda
change-behaviour =
    { $effect ->
        [reading] `{ $keyword }`が`{ $from }`から`{ $to }`に変わるため、このフィールドを持たないオブジェクトの読み取り結果が変わります。
        [items] `{ $keyword }`が`{ $from }`から`{ $to }`に変わるため、要素のマージ方法と識別方法が変わります。
       *[applying] `{ $keyword }`が`{ $from }`から`{ $to }`に変わるため、サーバーサイドApplyでのマージ方法が変わります。
    }
# en a730a5
change-not-nullable = `nullable`が削除されるため、nullは捨てられます。
# en fcddce
change-not-preserved = `x-kubernetes-preserve-unknown-fields`が削除されるため、不明なフィールドはプルーニングされます。
