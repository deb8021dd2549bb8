apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kilns.pottery.example.com}
spec:
  group: pottery.example.com
  names: {kind: Kiln, plural: kilns}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: false
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                fuel: {type: string}
                celsius: {type: integer}
                vent: {type: boolean}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                fuel: {type: string}
                celsius: {type: integer, maximum: 1300}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: glazes.pottery.example.com}
spec:
  group: pottery.example.com
  names: {kind: Glaze, plural: glazes}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                shiny: {type: string}
                color: {type: array, items: {type: string}}
