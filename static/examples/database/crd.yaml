apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: databases.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Database
    plural: databases
    shortNames: [db]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Version, type: string, jsonPath: .spec.version}
        - {name: Phase, type: string, jsonPath: .status.phase}
        - {name: Endpoint, type: string, jsonPath: .status.endpoint}
        - {name: Last backup, type: date, jsonPath: .status.lastBackupTime}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                version: {type: string, enum: ["15", "16", "17"], default: "17"}
                storage:
                  type: string
                  default: 1Gi
                  maxLength: 16
                  x-kubernetes-validations:
                    - rule: isQuantity(self)
                      message: must be a quantity, such as 10Gi
                backupSchedule:
                  description: When to back up, as in a crontab. Without it there are no regular backups.
                  type: string
            status:
              type: object
              properties:
                phase: {type: string}
                endpoint: {type: string}
                lastBackupTime: {type: string, format: date-time}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer}
                      lastTransitionTime: {type: string, format: date-time}
