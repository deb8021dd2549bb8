apiVersion: v1
kind: ConfigMap
metadata:
  name: portal
  annotations:
    replicas: {{ .Values.server.replicas | quote }}
    port: {{ .Values.server.metrics.port | quote }}
data:
  {{- toYaml .Values.configs.main | nindent 2 }}
