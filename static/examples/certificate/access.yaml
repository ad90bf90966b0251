apiVersion: v1
kind: ServiceAccount
metadata:
  name: certificate-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: certificate-operator
rules:
  - apiGroups: [example.com]
    resources: [certificates]
    verbs: [get, list, watch]
  - apiGroups: [example.com]
    resources: [certificates/status]
    verbs: [update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: certificate-operator
roleRef:
  kind: ClusterRole
  name: certificate-operator
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: certificate-operator
    namespace: default
