# Stands in for the server behind the service "app-webhook".
apiVersion: crd-playground.local/v1
kind: Webhook
metadata:
  name: app-webhook
spec:
  handlers:
    # A default that no schema could give: it depends on who asks.
    - path: /mutate
      mutate:
        - when: ${ !object.?spec.owner.hasValue() }
          patch:
            spec:
              owner: ${ request.userInfo.username }
    - path: /validate
      deny:
        - when: ${ object.spec.image.endsWith(':latest') }
          message: ${ object.spec.image } is not a fixed version
      warn:
        - when: ${ !object.spec.image.contains('/') }
          message: the image names no registry
    - path: /convert
      convert:
        - from: v1
          to: v2
          patch:
            spec:
              image: ${ object.spec.picture }
              picture: ${ remove }
        - from: v2
          to: v1
          patch:
            spec:
              picture: ${ object.spec.image }
              image: ${ remove }
