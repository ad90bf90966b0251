# en d2c9bd
history = 历史
# en 8990d4
history-hint = 文件和集群的历史状态
# en 6d48a7
history-unavailable = 你的工作未被保存，因此没有历史记录。
# en 209cc8
history-empty = 还没有历史状态。每次更改、删除或重置之前都会保存一份。
# en e56482
history-states = 历史状态
# en 5ae8b8
history-introduction = 展开一个状态，即可查看它与现在的差别，并恢复到该状态。
# en 1f9d5c
history-loses-nothing = 恢复不会丢失任何内容：当前状态也会保留。
# en fdd525
history-other-work = 其他已保存的工作
# en b7aa7f
history-forget = 删除
# en 09e699
history-forget-all = 全部删除
# en 3607ba
history-forget-confirm = 永久删除？
# en a41f41
history-not-deleted = 未能从浏览器存储中删除。
# en 2053fe
history-cluster-was-reset = 已重置：清空了集群，保留了你的文件。
# en bc1b46
history-all-was-reset = 已重置：清空了集群，并将你的文件替换为示例。
# en c1cc4e
history-undo-reset = 撤销重置
# en 5dc2aa
state-gone = 浏览器存储中已没有此状态。
# en 27968f
state-restore = 恢复此状态
# en 0cc3bf
state-restore-hint = 将替换所有文件和集群。
# en 7b7846
state-restored = 文件和集群已恢复到 { $time } 的状态。被替换的状态保存在“历史”中。
# en 007c53
state-cluster-empty = 当时集群为空。
# en 650640
state-cluster-same = 当时的集群与现在相同。
# en cd678d
state-cluster-changed = 当时集群中的对象与现在相同，但部分对象的状态不同。
# en 3b0541
state-objects-gone = 此后消失的对象（含集群自动创建的）：{ $count } 个。
# en 92b4d9
state-objects-later = 此后新增的对象（含集群自动创建的）：{ $count } 个。
# en 95f887
state-differing-files = 与现在不同的文件
# en 1b0528
state-further-files = 另有 { $count } 个文件与现在不同。
# en 8b9df2
state-later-files = 此后新增的文件：{ $count } 个。
# en aac341
state-files-same = 当时的文件与现在相同。
# en cdb2cf
state-bring-back = 找回
# en ee33dd
state-bring-back-file = 找回 { $file }
# en 8020a4
state-before-reset = 重置之前
# en 6ef112
state-before-restart = 重新开始之前
# en c608a4
state-before-restore = 恢复历史状态之前
# en 24d1cc
state-before-undo = 撤销之前
# en ae3686
state-before-delete = 删除 { $path } 之前
# en 91437c
state-before-replace =
    { $others ->
        [0] 替换 { $name } 之前
       *[other] 替换 { $name } 和另外 { $others } 个文件之前
    }
# en 284bb0
state-before-overwrite = 覆盖 { $name } 之前
# en ab22ee
state-before-typing = 编辑 { $name } 之前
# en 9ac1f8
state-with-edit = 包含在 kubectl edit 中输入的内容（{ $name }）
# en 2e4809
state-before-command = 运行 $ { $line } 之前
# en 7285e6
state-before-other-tab = 两个标签页更改同一内容之前
# en 4b1cda
state-before-cluster-lost = 引擎丢失集群之前
# en 5a27a3
state-before-migration = 迁移旧版本的工作之前
# en 426bc9
state-unknown = 某个历史状态
# en 5a9c49
saving-full = 浏览器分配给此网站的存储空间已满，最近的更改未被保存。之前保存的内容不受影响。请在“历史”中删除历史状态，或释放磁盘空间。
# en 82055d
saving-unavailable = 浏览器禁用或清除了此网站的存储，你的工作未被保存。请下载或分享需要保留的内容。
# en 45e6d6
saving-unreadable = 无法读取已保存的工作。它将保持原样，且不会再保存任何内容。
# en 6d4260
saving-newer = 你的工作是由更新版本的 Playground 保存的。请重新加载以打开它；在此之前不会保存任何内容。
# en 27cbf1
saving-damaged = 无法读取已保存的工作。它仍在浏览器的本地存储中。
