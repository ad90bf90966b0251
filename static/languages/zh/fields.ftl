# en 764f25
field-ObjectMeta-generateName = 未指定名称时，服务器用来生成名称的前缀。
# en 413953
field-ObjectMeta-namespace = 对象所在的命名空间。集群作用域类别的对象没有命名空间。
# en d6cfe7
field-ObjectMeta-uid = 将此对象与所有其他对象区分开，包括之前的同名对象。由服务器设置。
# en bde912
field-ObjectMeta-resourceVersion = 每次写入都会改变。带有旧值的更新会因冲突而被拒绝。
# en 842abe
field-ObjectMeta-generation = 预期状态的变更次数。由服务器设置。
# en c19a44
field-ObjectMeta-creationTimestamp = 对象的创建时间。由服务器设置。
# en 007350
field-ObjectMeta-deletionTimestamp = 请求删除的时间。对象会一直保留到没有 Finalizer 为止。
# en 21eba7
field-ObjectMeta-annotations = 供工具和人使用的键值对。选择算符看不到它们。
# en c608f0
field-ObjectMeta-ownerReferences = 拥有此对象的对象。它们全部消失后，此对象也会被删除。
# en 13e4ef
field-ObjectMeta-finalizers = 对象消失之前必须完成的工作。每个控制器负责移除自己的条目。
# en 175fb1
field-ObjectMeta-managedFields = 记录哪个客户端设置了哪些字段，供服务器端应用使用。
# en 3bb1b3
field-CustomResourceDefinition = 向 API 添加一个类别。其名称必须由复数名称、点号和组名组成。
# en 932f3a
field-CustomResourceDefinition-spec = 该类别的名称、作用域和版本。
# en 77b955
field-CustomResourceDefinition-status = 已被接受的名称、状况，以及存储中的版本。
# en d1ae42
field-CustomResourceDefinitionSpec-group = API 组，是 example.com 这样的域名。不可更改。
# en 06867f
field-CustomResourceDefinitionSpec-names = 该类别在 URL、清单和 kubectl 中的名称。
# en d71d98
field-CustomResourceDefinitionSpec-scope = Namespaced 或 Cluster。CRD 进入 Established 状态后不可更改。
# en 2441ec
field-CustomResourceDefinitionSpec-versions = 每个版本都有自己的模式，其中有且只有一个是存储版本。
# en b6028d
field-CustomResourceDefinitionSpec-conversion = 对象在版本之间如何转换。
# en 060d7c
field-CustomResourceDefinitionSpec-preserveUnknownFields = 必须为 false。请在模式中使用 x-kubernetes-preserve-unknown-fields。
# en 720b46
field-CustomResourceDefinitionNames-plural = URL 中使用的名称，小写。
# en febd98
field-CustomResourceDefinitionNames-singular = kubectl 可用的另一个名称。默认为类别名的小写形式。
# en c7f506
field-CustomResourceDefinitionNames-shortNames = kubectl 可用的简称。
# en 875854
field-CustomResourceDefinitionNames-kind = 清单中使用的名称，采用 CamelCase 形式。
# en d13d7d
field-CustomResourceDefinitionNames-listKind = 列表的类别。默认为类别名后加 List。
# en c83c9a
field-CustomResourceDefinitionNames-categories = kubectl 可以一并获取的类别分组，例如 all。
# en e663c1
field-CustomResourceDefinitionVersion-name = URL 和 apiVersion 中的版本，例如 v1 或 v1beta1。
# en b43645
field-CustomResourceDefinitionVersion-served = API 是否提供此版本的路径。
# en 906780
field-CustomResourceDefinitionVersion-storage = 对象是否以此版本存储。
# en 642a63
field-CustomResourceDefinitionVersion-deprecated = 对此版本的请求是否会收到警告。
# en 1379f4
field-CustomResourceDefinitionVersion-deprecationWarning = 弃用警告的文本。
# en ff4286
field-CustomResourceDefinitionVersion-schema = 此版本的对象可以是什么样子。
# en 73708a
field-CustomResourceDefinitionVersion-subresources = status 和 scale 的独立路径。
# en 172b90
field-CustomResourceDefinitionVersion-additionalPrinterColumns = kubectl get 在名称之后显示的列。它们会取代 AGE 列。
# en c9828a
field-CustomResourceDefinitionVersion-selectableFields = 字段选择算符可以使用的字段，最多八个。
# en 915121
field-CustomResourceValidation-openAPIV3Schema = 整个对象的模式，用于剪裁、填入默认值和校验。
# en e00680
field-CustomResourceSubresources-status = 写上 { "{" }{ "}" } 即可让 status 拥有独立的路径。此后写入主路径不会改动 status。
# en 73f770
field-CustomResourceSubresources-scale = 让 kubectl scale 和自动扩缩器能够设置副本数。
# en f45d6e
field-CustomResourceSubresourceScale-specReplicasPath = 预期副本数，例如 .spec.replicas。
# en 6006b8
field-CustomResourceSubresourceScale-statusReplicasPath = 观测到的副本数，例如 .status.replicas。
# en cc21bf
field-CustomResourceSubresourceScale-labelSelectorPath = 用于选择 Pod 的字符串，例如 .status.selector。
# en a7ab9c
field-CustomResourceColumnDefinition-name = 列标题。
# en 50fc2f
field-CustomResourceColumnDefinition-type = 其他类型的值显示为空。date 显示为已过去的时长。
# en 01aa44
field-CustomResourceColumnDefinition-priority = 大于 0 的列只在使用 -o wide 时显示。
# en f66d46
field-CustomResourceColumnDefinition-jsonPath = 值所在的位置，例如 .spec.replicas。
# en 1ba7af
field-SelectableField-jsonPath = 字符串、整数或布尔字段，例如 .spec.color。
# en 6e908f
field-CustomResourceConversion-strategy = None 只修改 apiVersion，Webhook 则调用一个服务。
# en f37f3b
field-CustomResourceConversion-webhook = 负责转换对象的服务。
# en 433fc3
field-CustomResourceDefinitionStatus-storedVersions = 已存储的对象可能采用的版本。不能把它们从 spec.versions 中移除。
# en 1949e1
field-JSONSchemaProps-description = 由 kubectl explain 显示。
# en 5ae9fd
field-JSONSchemaProps-type = 每个字段都需要，除非它是 int-or-string 或保留未知字段。
# en dca5ab
field-JSONSchemaProps-format = 字符串必须符合的格式，例如 date-time。未知的格式会被忽略。
# en e898b9
field-JSONSchemaProps-default = 当父级存在而该字段不存在时，在写入和读取时填入的值。
# en 4b9507
field-JSONSchemaProps-maximum = 允许的最大值。
# en b91619
field-JSONSchemaProps-exclusiveMaximum = 是否拒绝最大值本身。
# en de6f7b
field-JSONSchemaProps-minimum = 允许的最小值。
# en 796050
field-JSONSchemaProps-exclusiveMinimum = 是否拒绝最小值本身。
# en ae6f8e
field-JSONSchemaProps-maxLength = 最大字符数。它还能降低规则的估算开销。
# en 8bcd09
field-JSONSchemaProps-minLength = 最小字符数。
# en e72ab1
field-JSONSchemaProps-pattern = 采用 Go 语法的正则表达式。除非用 ^ 和 $ 锚定，否则匹配任意位置即可。
# en e9fa1f
field-JSONSchemaProps-maxItems = 最大元素数。它还能降低规则的估算开销。
# en cd29a2
field-JSONSchemaProps-minItems = 最小元素数。
# en 448fdc
field-JSONSchemaProps-uniqueItems = 必须为 false。请使用 x-kubernetes-list-type: set。
# en 14965f
field-JSONSchemaProps-multipleOf = 值必须能被这个数整除。
# en 0bf4bd
field-JSONSchemaProps-enum = 仅允许的取值。
# en 421e13
field-JSONSchemaProps-maxProperties = 最大条目数。它还能降低规则的估算开销。
# en c0c38a
field-JSONSchemaProps-minProperties = 最小条目数。
# en 3820ae
field-JSONSchemaProps-required = 填入默认值之后必须存在的字段。
# en 43a376
field-JSONSchemaProps-items = 列表元素的模式。
# en fc6ce5
field-JSONSchemaProps-allOf = 必须全部满足的约束。
# en 6df9f6
field-JSONSchemaProps-oneOf = 必须恰好满足其中一个的约束。
# en 108f78
field-JSONSchemaProps-anyOf = 必须至少满足其中一个的约束。
# en 8c81c5
field-JSONSchemaProps-not = 不得满足的约束。
# en c05590
field-JSONSchemaProps-properties = 对象的字段。其他字段会被剪裁。
# en f9cad1
field-JSONSchemaProps-additionalProperties = 映射的值的模式。不能与 properties 同时使用。
# en 5a503f
field-JSONSchemaProps-nullable = 是否保留 null。否则它会被丢弃，或被默认值取代。
# en e45da0
field-JSONSchemaProps-x-kubernetes-preserve-unknown-fields = 保留模式中没有列出的字段。
# en f9740a
field-JSONSchemaProps-x-kubernetes-embedded-resource = 该值是带有 apiVersion、kind 和 metadata 的完整资源。
# en 52c876
field-JSONSchemaProps-x-kubernetes-int-or-string = 允许整数或字符串，比如用于端口。
# en e5c8ac
field-JSONSchemaProps-x-kubernetes-list-map-keys = 用于标识元素的字段。每个字段都必须是必需的或带有默认值。
# en bf2747
field-JSONSchemaProps-x-kubernetes-list-type = atomic 列表会被整体替换。set 的元素互不相同，map 的元素则有唯一的键。
# en d2c922
field-JSONSchemaProps-x-kubernetes-map-type = 服务器端应用是为整个对象记录一个管理者（atomic），还是为每个字段各记录一个（granular）。
# en 40dcd1
field-JSONSchemaProps-x-kubernetes-validations = 用 CEL 编写的规则，其中的 self 就是这个值。
# en 3a6bc7
field-ValidationRule-rule = 结果必须为 true 的 CEL 表达式。如果用到 oldSelf，则只在更新时执行。
# en 88e95f
field-ValidationRule-message = 拒绝时给出的消息。
# en 1efaa7
field-ValidationRule-messageExpression = 用于生成消息的 CEL 表达式。
# en e6c643
field-ValidationRule-reason = 错误的类型。默认为 FieldValueInvalid。
# en 2e2fb9
field-ValidationRule-fieldPath = 错误所针对的字段，例如 .replicas。
# en ef0666
field-ValidationRule-optionalOldSelf = 即使没有旧值也执行规则。此时 oldSelf 是 optional 类型。
# en 561ec1
field-Operator = 用内嵌 ${ "{" } CEL { "}" } 的模板编写的控制器。这是 Playground 特有的类别，真实集群中没有。
# en c28661
field-OperatorSpec-for = Operator 所调谐的类别。在表达式中，每个对象就是 self。
# en d6d48d
field-OperatorSpec-serviceAccountName = Operator 所在命名空间中的服务账号，Operator 使用它的权限。
# en f6b0e2
field-OperatorSpec-watchNamespace = 要监视的唯一命名空间。留空表示全部。
# en 2e64ba
field-OperatorSpec-lookups = 要读取的对象，通过 lookups.NAME 引用。
# en 5b5911
field-OperatorSpec-variables = 要计算的值，通过 variables.NAME 引用。
# en f6347d
field-OperatorSpec-children = 要维护的对象，属主为被调谐的对象，通过 children.NAME 引用。
# en e34a15
field-OperatorSpec-status = 要设置的 status 字段。
# en 61c6d8
field-OperatorSpec-conditions = 要在 status 中设置的状况。
# en c220a2
field-OperatorSpec-events = 在条件开始成立时记录的事件。
# en 6c4aaa
field-OperatorSpec-finalizer = 对象可以消失之前，要应用什么、等待什么。
# en 110f54
field-OperatorSpec-requeueAfter = 何时再次调谐：一段时长或一个时间戳。
# en 95dc9a
field-Webhook = 用 ${ "{" } CEL { "}" } 响应发往同名服务的审查请求。这是 Playground 特有的类别，真实集群中没有。
# en 00d382
field-WebhookSpec-handlers = 每个路径一个：可以变更、警告、拒绝或转换。
