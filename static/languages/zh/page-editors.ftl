# en 124589
editor-left = 左侧编辑器
# en febb8f
editor-right = 右侧编辑器
# en 42889a
editor-contents = { $file } 的内容
# en 3502fe
editor-files = 文件
# en b2949a
editor-new-file = 新建文件
# en fa1b41
editor-empty = 没有打开的文件。请点击 + 添加，或从终端写入文件。
# en 71c0d6
editor-apply = 应用
# en 90c77d
apply-crd-first = 集群还不认识 { $kind }。请先应用 { $file } 中的 CRD。
# en 6aaaae
apply-crd-now = 应用 CRD
# en 16bc61
editor-save = 保存
# en 594cc2
editor-next-problem = 转到下一个（F8）
# en eabfbd
tab-editing = 编辑中
# en be4a12
file-problems = { $count } 个问题
# en 0f10bc
file-warnings = { $count } 个警告
# en 2181fb
file-applied = 已应用
# en bbb5c5
file-actions = 文件操作
# en 01666e
file-new-minimal-object = 新建 { $kind }（仅必需字段）
# en 9d23ea
file-new-full-object = 新建 { $kind }（所有字段）
# en 69852a
file-no-object = 修复此 CRD 的问题之后，才能用它生成对象。
# en 129ec5
file-copy-marker = 复制为 kubebuilder 标记
# en 871de7
file-find = 查找和替换
# en 3f7164
file-go-to-line = 转到行…
# en 5fec46
file-rename = 重命名…
# en 3353d0
file-download = 下载
# en 87e11a
file-move = 移到另一个编辑器
# en b25804
file-close-others = 关闭其他标签页
# en 18f167
file-rename-title = 重命名文件
# en 32659e
file-name = 文件名
# en d13815
card-learn-more = 了解更多
# en 48664b
card-server-says = Kubernetes 的原始消息
# en 45ed28
code-unfold = 展开
# en cf51d7
code-unfold-all = 全部展开
# en b7a1cc
code-fold-descriptions = 折叠描述
# en 5bfd7e
code-expression = 表达式
# en 7eb635
code-find = 查找
# en 39b841
code-replacement = 替换为
# en 5584a8
code-next = 下一个
# en ca823b
code-previous = 上一个
# en 57f838
code-all = 全部
# en cf661b
code-match-case = 区分大小写
# en c1e263
code-regexp = 正则
# en c734e1
code-by-word = 全字匹配
# en 870c1d
code-replace = 替换
# en f23eac
code-replace-all = 全部替换
# en e0bee2
code-go-to-line = 转到行
# en c6c506
code-go = 转到
# en 58ca2e
code-current-match = 当前匹配项
# en 7f5f74
code-on-line = 所在行
# en a65590
code-replaced-one = 已替换第 { $line } 行的匹配项
# en 4997a4
code-replaced-all = 已替换 { $count } 个匹配项
# en 66bcf8
code-completions = 补全建议
# en b5ddf6
code-control-character = 控制字符
# en 43264e
code-empty = 粘贴 YAML，或输入 kind: 后按 Ctrl+Space。
# en cc9f01
code-selection-deleted = 已删除所选内容
# en 89e72c
code-folded-lines = 已折叠的行
# en e3f676
code-unfolded-lines = 已展开的行
# en c90113
code-lines-to = 至
