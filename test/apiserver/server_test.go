//go:build realdata

// Package apiserver holds the gate against a real kube-apiserver, which it starts on loopback with an etcd of its own.
// .ci/install gets the two programs. For a longer run:
//
//	go test -tags realdata ./test/apiserver -v -edits 600 -seed 7
package apiserver

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// cluster is the server that the tests share.
var cluster *server

func TestMain(m *testing.M) {
	var err error
	if cluster, err = startServer(); err != nil {
		cluster.stop()
		fmt.Fprintln(os.Stderr, "cannot start the API server:", err)
		os.Exit(1)
	}
	code := m.Run()
	cluster.stop()
	os.Exit(code)
}

type server struct {
	dir, address, token string
	client              *http.Client
	processes           []*exec.Cmd
}

func startServer() (s *server, err error) {
	s = &server{token: rand.Text()}
	if s.dir, err = os.MkdirTemp("", "apiserver"); err != nil {
		return s, err
	}
	ports, err := freePorts(3)
	if err != nil {
		return s, err
	}
	file := func(name string) string { return filepath.Join(s.dir, name) }
	if err := errors.Join(writeKey(file("key")), os.WriteFile(file("tokens"), []byte(s.token+",test,test,system:masters\n"), 0o600)); err != nil {
		return s, err
	}
	etcd, peer := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	s.address = "https://127.0.0.1:" + ports[2]
	err = errors.Join(
		s.run("etcd", "--data-dir", file("data"), "--listen-client-urls", etcd, "--advertise-client-urls", etcd,
			"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer),
		s.run("kube-apiserver", "--etcd-servers", etcd, "--bind-address", "127.0.0.1", "--advertise-address", "127.0.0.1",
			"--secure-port", ports[2], "--cert-dir", s.dir, "--token-auth-file", file("tokens"),
			"--service-account-key-file", file("key"), "--service-account-signing-key-file", file("key"),
			"--service-account-issuer", s.address, "--service-cluster-ip-range", "10.0.0.0/24",
			"--endpoint-reconciler-type", "none", "--watch-cache=false", "--enable-priority-and-fairness=false"))
	if err != nil {
		return s, err
	}
	if err := eventually(func() error { return s.connect(file("apiserver.crt")) }); err != nil {
		log, _ := os.ReadFile(file("kube-apiserver.log"))
		return s, fmt.Errorf("%w\n%s", err, log[max(0, len(log)-2000):])
	}
	return s, nil
}

func freePorts(n int) ([]string, error) {
	var ports []string
	for range n {
		listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}

// writeKey writes the key that the server wants for signing tokens.
func writeKey(path string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	der, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return err
	}
	return os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der}), 0o600)
}

func (s *server) run(program string, args ...string) error {
	log, err := os.Create(filepath.Join(s.dir, program+".log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("%w; .ci/install gets it", err)
	}
	s.processes = append(s.processes, cmd)
	return nil
}

func (s *server) stop() {
	for _, cmd := range s.processes {
		_ = cmd.Process.Kill() // It may have ended by itself.
		_ = cmd.Wait()
	}
	os.RemoveAll(s.dir)
}

// connect trusts the certificate that the server has made for itself, and asks whether it is ready.
func (s *server) connect(certificate string) error {
	data, err := os.ReadFile(certificate)
	if err != nil {
		return err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(data)
	s.client = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}, Timeout: time.Minute}
	_, err = s.call(http.MethodGet, "/readyz", nil)
	return err
}

// eventually repeats a step until it succeeds, for some minutes at most.
func eventually(step func() error) (err error) {
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if err = step(); err == nil {
			break
		}
	}
	return err
}

// refusal is the server's answer to a request that it finds fault with.
type refusal struct{ Message string }

func (r *refusal) Error() string { return r.Message }

func isRefusal(err error) bool {
	_, ok := errors.AsType[*refusal](err)
	return ok
}

func (s *server) call(method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(context.Background(), method, s.address+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	switch code := response.StatusCode; {
	case err != nil || code < http.StatusMultipleChoices:
		return answer, err
	case code == http.StatusBadRequest || code == http.StatusUnprocessableEntity:
		refused := new(refusal)
		return nil, errors.Join(json.Unmarshal(answer, refused), refused)
	}
	return nil, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
}

const definitions = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"

// object is a JSON object, as the tests build them.
type object = map[string]any

func encode(v any) []byte {
	data, err := json.MarshalIndent(v, "", " ")
	if err != nil {
		panic(err) // The tests build nothing that is not JSON.
	}
	return data
}

// definition returns a CRD of the kind Kiln in a group, with a schema for its spec.
func definition(group string, spec *schema) object {
	root := &schema{Type: "object", Properties: map[string]*schema{"spec": spec}}
	return object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": "kilns." + group},
		"spec": object{
			"group": group, "scope": "Cluster", "names": object{"kind": "Kiln", "plural": "kilns"},
			"versions": []object{{"name": "v1", "served": true, "storage": true, "schema": object{"openAPIV3Schema": root}}},
		},
	}
}

func uninstallAll(t *testing.T) {
	if _, err := cluster.call(http.MethodDelete, definitions, nil); err != nil {
		t.Error(err)
	}
}

// resource says where the objects of a CRD are sent.
type resource struct {
	group, version, plural string
	namespaced             bool
}

func kilnsIn(group string) resource { return resource{group: group, version: "v1", plural: "kilns"} }

func (r resource) at(version string) resource {
	r.version = version
	return r
}

// create has the server take an object in all but storing it, and returns what it would have stored. As with kubectl, a
// key that it would drop is an error.
func (s *server) create(r resource, sent object) (stored object, err error) {
	sent = clone(sent)
	sent["apiVersion"] = r.group + "/" + r.version
	path := "/apis/" + r.group + "/" + r.version
	if r.namespaced {
		path += "/namespaces/default"
	}
	path += "/" + r.plural + "?dryRun=All&fieldValidation=Strict"
	var answer []byte
	// A new CRD takes a moment to be served.
	if lasting := eventually(func() error {
		if answer, err = s.call(http.MethodPost, path, encode(sent)); isRefusal(err) {
			return nil
		}
		return err
	}); lasting != nil || err != nil {
		return nil, err
	}
	return stored, json.Unmarshal(answer, &stored)
}
