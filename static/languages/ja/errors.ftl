# en 38ef34
two-sentences = { $first }{ $second }
# en 2a0a8f
type-name-int-or-string = integerまたはstring
# en 139957
type-boolean = trueまたはfalse
# en 4c143d
type-integer = 整数
# en 8561cc
type-int-or-string = 整数または文字列
# en 39cf2d
type-number = 数値
# en df7680
type-string = 文字列
# en f3ee06
type-array = リスト
# en fe19e4
type-object = オブジェクト
# en 4ed583
error-whole-object = オブジェクト
# en b2d7c3
error-required-label = { $name }が必要
# en e7cbf7
error-required = { $subject }は必須です。
# en 72a8e7
error-type-label = { $wanted }が必要
# en a09a49
error-type = `{ $path }`は{ $wanted }である必要があります。
# en 782faa
error-type-found = { $subject }は{ $wanted }である必要がありますが、実際は{ $found }です。
# en 7e9f6d
error-format-label = { $format }として不正
# en eac8af
error-format = { $subject }は`{ $format }`形式である必要があります。
# en 83417a
error-format-example = { $subject }は`{ $example }`のような`{ $format }`形式である必要があります。
# en 1c1c60
error-pattern-label = パターンに不一致
# en f37bb8
error-pattern = { $subject }はパターン`{ $pattern }`に一致する必要があります。
# en c535af
error-no-such-key-label = 存在しない{ $key }をルールが参照
# en 5c6774
error-no-such-key = { $subject }のルールが、存在しない`{ $key }`を参照したため失敗しました。省略可能なフィールドは`has()`で、マップのキーは`in`で先に確認してください。
# en 68ad44
error-name-label = 名前が無効
# en d14aac
error-name = { $subject }に使えるのは英小文字、数字、`-`、`.`だけで、ドットで区切られた各部分の先頭と末尾は英字か数字である必要があります。
# en bef06f
error-enum-label = { $choices }のいずれか
# en 59d292
error-enum = { $subject }は{ $choices }のいずれかである必要があります。
# en afe782
error-duplicate-label = 重複
# en c4a76f
error-duplicate = { $subject }は、`{ $list_type }`タイプのリストの中で前の要素と重複しています。
# en 63b7ef
error-junctor-label = { $keyword }を満たさない
# en 25219a
error-any-of = { $subject }は選択肢の少なくとも1つを満たす必要があります(`anyOf`)。
# en 48d680
error-one-of = { $subject }は選択肢のうち1つだけを満たす必要があります(`oneOf`)。
# en d34e1e
error-all-of = { $subject }はすべての制約を満たす必要があります(`allOf`)。
# en 687ae4
error-not = { $subject }はスキーマが禁止している形です(`not`)。
# en a42c95
error-other = { $subject }: { $detail }
# en a6a00b
error-maximum-label = { $limit }以下
# en 8a04f0
error-maximum = { $subject }は{ $limit }以下である必要があります。
# en dbaa0c
error-minimum-label = { $limit }以上
# en a2f504
error-minimum = { $subject }は{ $limit }以上である必要があります。
# en 3fc338
error-below-label = { $limit }未満
# en 86d4a8
error-below = { $subject }は{ $limit }未満である必要があります。
# en 7f03bc
error-above-label = { $limit }より大きい値
# en b5d968
error-above = { $subject }は{ $limit }より大きい必要があります。
# en 5b1c1e
error-multiple-label = { $limit }の倍数
# en 88d274
error-multiple = { $subject }は{ $limit }の倍数である必要があります。
# en 6b277b
error-max-length-label = { $count }文字以下
# en c33f70
error-max-length = { $subject }は{ $count }文字以下である必要があります。
# en 6fbc5b
error-max-bytes-label = { $count }バイト以下
# en 40e1f7
error-max-bytes = { $subject }は{ $count }バイト以下である必要があります。
# en 0aa50b
error-min-length-label = { $count }文字以上
# en aa48e9
error-min-length = { $subject }は{ $count }文字以上である必要があります。
# en 5f41ed
error-max-items-label = 要素は{ $count }個以下
# en 41d274
error-max-items = { $subject }の要素は{ $count }個以下である必要があります。
# en f7bbde
error-min-items-label = 要素は{ $count }個以上
# en 78b884
error-min-items = { $subject }の要素は{ $count }個以上である必要があります。
# en b85283
error-max-entries-label = エントリは{ $count }個以下
# en 879e53
error-max-entries = { $subject }のエントリは{ $count }個以下である必要があります。
# en f36c30
error-min-entries-label = エントリは{ $count }個以上
# en 7f1f63
error-min-entries = { $subject }のエントリは{ $count }個以上である必要があります。
