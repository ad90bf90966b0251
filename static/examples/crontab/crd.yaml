# Apply this first: it teaches the API server a new kind.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: crontabs.stable.example.com
spec:
  group: stable.example.com
  scope: Namespaced
  names:
    kind: CronTab
    plural: crontabs
    singular: crontab
    shortNames: [ct]
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Schedule, type: string, jsonPath: .spec.cronSpec}
        - {name: Replicas, type: integer, jsonPath: .spec.replicas}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [cronSpec, image]
              x-kubernetes-validations:
                - rule: self.image == oldSelf.image
                  message: image is immutable
              properties:
                cronSpec:
                  description: When to run, as five cron fields.
                  type: string
                  pattern: '^(\S+ ){4}\S+$'
                image:
                  description: The container image to run.
                  type: string
                  maxLength: 200
                suspend:
                  type: boolean
                  default: false
                replicas:
                  type: integer
                  minimum: 1
                  maximum: 10
