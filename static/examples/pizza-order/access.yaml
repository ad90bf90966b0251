apiVersion: v1
kind: ServiceAccount
metadata:
  name: pizza-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pizza-operator
rules:
  - apiGroups: [example.com]
    resources: [pizzaorders]
    verbs: [get, list, watch]
  - apiGroups: [example.com]
    resources: [pizzaorders/status]
    verbs: [update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pizza-operator
roleRef:
  kind: ClusterRole
  name: pizza-operator
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: pizza-operator
    namespace: default
