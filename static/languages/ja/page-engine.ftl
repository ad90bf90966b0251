# en 596f35
engine-new-version = 新しいバージョンのPlaygroundを利用できます。
# en 3a799f
engine-cluster-lost = クラスターを再構築できなかったため、空の状態で開始します。ファイルは無事です。
# en 819040
engine-objects-left-out = kindを定義するCRDがないため、保存済みのオブジェクト{ $count }個を読み込みませんでした。
# en 3fa421
engine-object-loops = { $resource }/{ $name }に対する{ $controller }を停止しました。{ $count }回のReconcileのたびにオブジェクトが変化しています。2つのループが互いの変更を打ち消しているか、1つのループが自分自身を起動している可能性があります。次の変更で再開します。
# en b3e944
engine-controllers-loop = { $resource }/{ $name }に対する{ $controller }を停止しました。{ $count }回Reconcileしてもコントローラーの処理が終わりません。ループが自分の仕事を際限なく生み出している可能性があります。次の変更で再開します。
# en 35cb82
engine-timed-out = エンジンが{ $seconds }秒間応答しなかったため、再起動しました。作業内容は無事です。
# en c79ff2
engine-crashed-with = エンジンが停止したため({ $message })、再起動しました。作業内容は無事です。
# en adb457
engine-crashed = エンジンが停止したため、再起動しました。作業内容は無事です。
# en d2c0c5
engine-no-worker = エンジンを起動できません。worker.jsが見つからないか、このサイトまたはブラウザーでWorkerが許可されていません。
# en 777b78
engine-cannot-start = エンジンを起動できません。{ $message }
# en b90aa8
engine-silent = エンジンを起動できません。応答がありません。
