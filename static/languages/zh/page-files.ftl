# en 94f61c
side-bar = 侧边栏
# en 5f8cfb
side-bar-hint = 文件和字段（{ $key } P）
# en 4f38a9
side-bar-project = 项目
# en 419e4f
side-bar-apply-all = 全部应用
# en b70a93
side-bar-apply-all-hint = 依次应用 CRD、命名空间和其他所有对象
# en b3ac9c
side-bar-nothing-to-apply = 没有文件包含 Kubernetes 对象。
# en ed65c0
side-bar-all-applied = { $count } 个文件已全部应用。
# en 5919f8
side-bar-partly-applied =
    { $others ->
        [0] 已应用 { $applied } 个文件，共 { $count } 个。未应用：{ $name }。
       *[other] 已应用 { $applied } 个文件，共 { $count } 个。未应用：{ $name } 和另外 { $others } 个文件。
    }
# en 6e95fb
side-bar-show-unapplied = 查看文件
# en 713c4d
side-bar-defined-twice =
    { $others ->
        [0] { $first } 和 { $second } 都定义了 { $object }，以最后应用的为准。
       *[other] { $first } 和 { $second } 都定义了 { $object }，以最后应用的为准。另有 { $others } 个对象被重复定义。
    }
# en 24ef31
side-bar-apply-failed = 所有文件都已应用，但有命令失败了。错误信息见终端。
# en caff30
side-bar-validating = 正在校验文件…
# en 6c6a2c
side-bar-failing = { $count } 个文件有问题
# en 7a5748
side-bar-only-failing = 只列出这些文件
# en 8fe024
side-bar-rename = 重命名
# en 09285e
side-bar-path = 路径
# en e782c5
side-bar-fields = { $title } 的字段
# en b4fb2f
side-bar-find = 查找文件或字段
# en 61b6a2
side-bar-matches = 匹配项
# en 8326a5
side-bar-no-match = 没有此名称的文件或字段。
# en a32304
file-name-invalid = 文件名应形如 crd.yaml 或 rbac/role.yaml。
# en 1d1cba
file-name-taken = 名称 { $name } 已被占用。
# en bc905a
file-deleted = 已删除 { $path }。
# en 6160d4
file-bring-back = 恢复
# en ff3ac4
file-renamed-elsewhere = 另一个浏览器标签页已将 { $old } 重命名为 { $new }。
# en 214d69
file-removed-elsewhere = 另一个浏览器标签页移除了此处正在显示的 { $name }。
# en 7cb692
file-edit-kept = 你在 kubectl edit 中输入的内容已保留为 { $name }。“全部应用”会跳过该文件。
# en e8f44d
file-edit-ended = kubectl edit 在你输入的内容保存之前就已结束。
# en 0d757c
file-replaced-by-step = 此步骤替换了你修改过的 { $name }。
# en 8ed4de
file-keep-mine = 同时保留我的版本
# en f6f68a
open-button = 打开…
# en 848bfd
open-title = 打开 CRD、对象或场景
# en 4169e9
open-field = YAML 或 URL
# en 079e43
open-field-hint = 粘贴 YAML、JSON 或 URL
# en 16425b
open-choose-files = 选择文件…
# en ef529f
open-choose-folder = 选择文件夹…
# en e178e1
open-submit = 打开
# en 3a6cc3
open-drop-hint = 也可以把文件和文件夹拖放到页面任意位置。不会上传任何内容。
# en 387cf3
open-drop-here = 拖放文件、文件夹或场景即可打开
# en 52ae89
open-looking = 正在查找文件…
# en 44251c
open-reading = 正在读取文件（{ $done }/{ $count }）
# en b5893d
open-over-limit =
    { $others ->
        [0] 已略过 { $name }：一次最多导入 2000 个文件、64 MiB。
       *[other] 已略过 { $name } 和另外 { $others } 个文件：一次最多导入 2000 个文件、64 MiB。
    }
# en 20b348
open-not-text =
    { $others ->
        [0] 已略过 { $name }：不是 UTF-8 或 UTF-16 文本。
       *[other] 已略过 { $name } 和另外 { $others } 个文件：不是 UTF-8 或 UTF-16 文本。
    }
# en bad352
open-no-text-file = 其中没有文本文件。
# en f3a2a0
open-own-address = 这是 Playground 本身的地址，不包含任何文件。“分享”可以生成包含文件的链接。
# en b9aede
open-web-page = { $url } 是网页而不是文件。请使用原始文件的地址。
# en fcdf34
replace-title = 要替换现有文件吗？
# en 329dda
replace-differing = 以下文件的内容已不同：
# en 72038b
replace-obsolete = 以下文件已不在文件夹中，将被删除：
# en 723aa7
replace-hint = 被替换的内容会保留在“历史”中。
# en 58393b
replace-keep-both = 两者都保留
# en bf017e
replace-submit = 替换
# en 47e001
visit-own = 我的工作
# en 4cda61
visit-kept-apart = { $name } · 单独保存
# en 7ff12b
visit-go-home = 返回我的工作
# en 5b0aa4
visit-take-home = 将这些文件添加到我的工作
# en 4842ef
fetch-status = 无法获取 { $url }：服务器返回 { $status }。
# en 7b1622
fetch-too-large = 无法获取 { $url }：大小超过 { $size } MiB。
# en 79d6c4
fetch-not-text = 无法获取 { $url }：它不是文本。
# en 29fcfe
fetch-unreachable = 无法获取 { $url }。{ $explanation }
# en 416f99
fetch-cors = 可能是无法连接该主机，或它不允许其他网站读取此文件：与 kubectl 不同，网页需要 Access-Control-Allow-Origin 响应头（CORS）。请下载该文件，再拖放到此页面。
# en 04aa4b
fetch-cors-github = 可能是无法连接该主机，或它不允许其他网站读取此文件：与 kubectl 不同，网页需要 Access-Control-Allow-Origin 响应头（CORS）。GitHub 会为此地址发送该响应头：{ $url }
