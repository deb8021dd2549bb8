apiVersion: v1
kind: ConfigMap
metadata:
  name: portal
  annotations:
    replicas: {{ .Values.server.replicas | quote }}
    port: {{ .Values.metrics.port | quote }}
    legacy: {{ .Values.legacy | quote }}
data:
  {{- toYaml .Values.server.config | nindent 2 }}
