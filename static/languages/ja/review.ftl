# en 2f8ab3
check-secrets = 平文フィールド内の機密情報
# en 1517c2
check-secrets-reason = オブジェクトを読める人は誰でも機密情報を読めますし、監査ログやGitにも残ります。独自の権限を持つSecretを参照してください。
# en 15efdb
check-status-subresource = サブリソースのないstatus
# en b987a2
check-status-subresource-reason = サブリソースがないと、`spec`を編集できる人は`status`も上書きでき、statusが変わるたびに`metadata.generation`が増えます。
# en 323927
check-conditions = Conditionの形式
# en 651909
check-conditions-reason = `kubectl wait`などのツールは、どのkindのConditionも同じ方法で読み取ります。また、`type`をキーにしたリストは複数のコントローラーで共有できます。
# en 166670
check-phase = status内のphase
# en 5987d1
check-phase-reason = phaseを追加すると、既存の値しか知らないクライアントがすべて壊れます。Conditionなら追加しても壊れません。
# en 1bd1dc
check-top-level-fields = specやstatusと並ぶフィールド
# en f08fde
check-top-level-fields-reason = ツールや権限は、望ましい状態と観測された状態を`spec`と`status`で区別します。3つ目のフィールドはそのどちらでもありません。
# en 21e29c
check-names = 命名
# en 35951a
check-names-reason = 利用者はKubernetesのほかの部分から名前を推測します。また、リリース済みのバージョン内では名前を変更できません。
# en 844d69
check-constants = 選択肢の表記
# en f3387c
check-constants-reason = Kubernetesでは、`iptables`のような固有名詞を除き、選択肢を`IfNotPresent`のように書きます。
# en 773157
check-floats = 浮動小数点数
# en 7236c3
check-floats-reason = 小数は、別の言語やエンコーディングを経由すると値が変わることがあります。より小さい単位の整数か、`250m`のようなQuantityを使ってください。
# en 2e850f
check-integer-format = サイズ指定のない整数
# en 3b01d0
check-integer-format-reason = 生成されるクライアントは、format(`int32`または`int64`)から型を決めます。
# en 23ffa9
check-nullable = nullを許可するフィールド
# en 48414c
check-nullable-reason = マージパッチでは`null`がフィールドの削除を意味するため、クライアントはnullを確実に設定したり維持したりできません。
# en 2fce0e
check-required-default = デフォルト値のある必須フィールド
# en 55e5b9
check-required-default-reason = サーバーは必須フィールドを確認する前にデフォルト値を補いますが、エディターやほかのバリデーターは値を要求します。
# en 18fb4c
check-maps-of-objects = オブジェクトのマップ
# en 58bef0
check-maps-of-objects-reason = ユーザーが付けた名前とAPIのフィールドを、読み手が区別できません。`name`をキーにしたオブジェクトのリストを使ってください。
# en 22833a
check-list-type = タイプのないリスト
# en a7607b
check-list-type-reason = タイプによって、サーバーサイドApplyがリストをマージするか(`set`、`map`)置き換えるか(`atomic`、デフォルト)と、重複を拒否するかどうかが決まります。
# en eac113
check-unbounded-lists = 長さに上限のないリスト
# en 2c9326
check-unbounded-lists-reason = 上限は後から引き上げられますが、後から追加すると互換性が壊れます。上限がないと、ルールのコストはリクエストに収まる最長のリストで見積もられます。
# en ccf9e8
check-unbounded-maps = サイズに上限のないマップ
# en 511a5d
check-unbounded-maps-reason = 上限は後から引き上げられますが、後から追加すると互換性が壊れます。上限がないと、ルールのコストはリクエストに収まる最大のマップで見積もられます。
# en dedf92
check-unbounded-strings = 長さに上限のない文字列
# en 5b708a
check-unbounded-strings-reason = 上限は後から引き上げられますが、後から追加すると互換性が壊れます。上限がないと、ルールのコストは3 MBの文字列で見積もられます。
# en e1d2fa
check-unbounded-numbers = 範囲指定のない数値
# en 587cae
check-unbounded-numbers-reason = スキーマが通した値は、負の数でも巨大な数でも、コントローラーが処理しなければなりません。
# en bb85e3
check-rule-messages = メッセージのないルール
# en c6b3e7
check-rule-messages-reason = ルールに違反した人にはCELの式が表示されるだけで、どう書けばよいかは伝わりません。
# en ff3365
check-descriptions = 説明の不足
# en 71b6f6
check-descriptions-reason = `kubectl explain`、エディター、生成されるリファレンスがユーザーに伝えられるのは、説明に書かれたことだけです。
# en 5fdba7
repair-all = すべて修正
# en 7bf9b3
advice-lacks = `{ $path }`に`{ $keyword }`がありません。
# en b35345
advice-no-bounds = `{ $path }`に`minimum`も`maximum`もありません。
# en c3a89d
advice-float = `{ $path }`は浮動小数点数です。
# en 22d772
advice-map-of-objects = `{ $path }`はオブジェクトのマップです。
# en ea402f
advice-nullable = `{ $path }`は`null`を許可しています。
# en cd1002
advice-integer-format = `{ $path }`は`int32`でも`int64`でもありません。
# en c4e052
advice-named-list = `{ $path }`に`x-kubernetes-list-type`がありません。名前が一意なら、`name`をキーにした`map`にできます。
# en 4cc7fc
repair-atomic = 現在の動作どおりatomicと宣言
# en b394ad
advice-required-default = `{ $path }`はデフォルト値があるのに必須です。
# en 505fc8
repair-optional = 省略可能にする
# en 3b6d70
advice-kind-rule-message = kind全体のルール`{ $text }`に`message`がありません。
# en ef8cd4
advice-rule-message = `{ $path }`のルール`{ $text }`に`message`がありません。
# en e0a50f
advice-kind-description = kindに説明がありません。
# en beecf6
advice-description = `{ $path }`に説明がありません。
# en 539c33
advice-kind-case = kind `{ $kind }`がPascalCaseではありません。
# en 775384
advice-kind-controller = kind `{ $kind }`はコントローラーにちなんだ名前です。制御される対象の名前を付けてください。
# en ba2736
advice-secret = `{ $path }`は機密情報を平文で保持しているようです。
# en 5486a7
advice-camel-case = `{ $path }`がcamelCaseではありません。camelCaseでは`{ $right }`です。
# en dfc9e9
advice-boolean-name = `{ $path }`が`is`で始まっています。真偽値には付けず、`{ $right }`とします。
# en 356c96
advice-time-name = `{ $path }`が`Timestamp`で終わっています。時刻は`{ $stem }Time`と名付けます。
# en 54033c
advice-units = `{ $path }`は単位がわからない数値です。`{ $name }Seconds`のように、名前に単位を含めてください。
# en 2bd7a8
advice-choice = `{ $path }`に選択肢`{ $choice }`があります。固有名詞でなければ、`{ $right }`と書きます。
# en fb284f
advice-status-subresource = `status`が宣言されていますが、statusサブリソースが無効です。
# en d09814
repair-subresource = サブリソースを有効にする
# en fd4687
advice-top-level-field = `{ $path }`が`spec`や`status`と同じ階層にあります。
# en a0a47f
advice-phase = `status.phase`はありますが、`status.conditions`がありません。
# en ec30e3
advice-conditions-shape = `status.conditions`が、フィールドを宣言したオブジェクトのリストではありません。
# en df4dae
advice-conditions-key = `status.conditions`のキーが`type`ではありません。
# en 6d56c4
repair-conditions-key = typeをリストのキーにする
# en 96bb37
advice-condition-fields = Conditionに次の標準フィールドがありません: `{ $fields }`。
# en 9bae60
advice-not-required = `{ $path }`が必須になっていません。
# en efb79b
advice-condition-status = Conditionの`status`は、文字列`True`、`False`、`Unknown`のいずれかです。
