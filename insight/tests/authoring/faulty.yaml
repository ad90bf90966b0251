apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: petcontrollers.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: PetController # finds: names
    plural: petcontrollers
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: # finds: descriptions
          type: object
          properties:
            metadata: {type: object}
            extra: {type: boolean, description: x} # finds: top-level-fields
            spec:
              type: object
              required:
                - size
                - weight
                - mood
              x-kubernetes-validations:
                - rule: has(self.size) # finds: rule-messages
                - rule: has(self.mood)
                  message: mood is needed
              properties:
                size: # finds: required-default
                  description: x
                  type: string
                  default: small
                  enum: [small, large] # finds: constants
                mood: {description: x, type: string, enum: [Calm, calm], default: Calm} # finds: required-default
                scheme: {description: x, type: string, enum: [http, https, v1, vSphere]}
                resource: {description: x, type: string, enum: [pods]}
                privateKey: {description: REQUIRED. The path to a file., type: string, maxLength: 9}
                weight: {description: x, type: number, minimum: 0, maximum: 9} # finds: floats
                legs: # finds: integer-format
                  description: x
                  type: integer # how many
                  minimum: 0
                  maximum: 8
                timeout: {description: x, type: integer} # finds: integer-format names unbounded-numbers
                replicas: {description: x, type: integer, format: int32, minimum: 0}
                favourite_toy: {description: x, type: string, maxLength: 9} # finds: names
                isTame: {description: x, type: boolean} # finds: names
                birthTimestamp: {description: x, type: string, format: date-time} # finds: names
                dbPassword: {description: x, type: string, maxLength: 9} # finds: secrets
                passwordSecretName: {description: x, type: string, pattern: '^[a-z]{1,9}$'}
                nickname: {description: x, type: string} # finds: unbounded-strings
                shy: # finds: descriptions
                  type: boolean
                  nullable: true # finds: nullable
                tricks: # finds: list-type unbounded-lists
                  description: x
                  items: {type: string, maxLength: 9}
                  type: array
                vets: # finds: maps-of-objects unbounded-maps
                  description: x
                  type: object
                  additionalProperties:
                    type: object
                    required: [near]
                    properties:
                      near: {description: x, type: boolean, default: true} # finds: required-default
                selector:
                  type: object
                  properties:
                    matchLabels: {type: object, additionalProperties: {type: string}}
                    matchExpressions: {type: array, items: {type: object}}
            status: # finds: status-subresource
              type: object
              properties:
                conditions: # finds: conditions
                  description: x
                  type: array
                  maxItems: 8
                  items: # finds: conditions
                    type: object
                    required: [type]
                    properties:
                      type: {description: x, type: string, maxLength: 9}
                      status: {description: x, type: boolean} # finds: conditions conditions
    - name: v1beta1
      served: true
      storage: false
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          description: x
          type: object
          properties:
            status:
              type: object
              properties:
                phase: {description: x, type: string, enum: [Fed]} # finds: phase
    - name: v1alpha1
      served: false
      storage: false
      schema:
        openAPIV3Schema: {type: object}
