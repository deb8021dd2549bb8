// Package download gets a URL with time-outs, a few retries and a size limit, and keeps credentials out of messages.
package download

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/schemadiff/schemadiff/internal/limit"
)

const (
	attempts     = 3
	maxRedirects = 10
	// maxRetryAfter is the longest wait that a server may ask for.
	maxRetryAfter = 30 * time.Second
	// Deadline bounds one download with its retries, however steadily it trickles.
	Deadline = 15 * time.Minute
)

// Client downloads through [http.DefaultTransport], which honours the proxy variables. The zero value is ready to use.
type Client struct {
	// Stall is how long the server may send nothing. The default is 20 seconds.
	Stall time.Duration
	// Backoff is the wait before the second attempt, and doubles. The default is half a second.
	Backoff time.Duration
}

// StatusError is a reply other than 200.
type StatusError struct {
	Code       int
	retryAfter time.Duration
}

func (e *StatusError) Error() string {
	text := fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code))
	switch e.Code {
	case http.StatusUnauthorized, http.StatusForbidden:
		return text + "; check the credentials, or download the file yourself and pass its path"
	case http.StatusTooManyRequests:
		return text + "; try again later"
	}
	return text
}

// refusal is a redirect that we do not follow.
type refusal string

func (r refusal) Error() string { return string(r) }

// Parse reads an HTTP or HTTPS address. Its errors do not repeat the address.
func Parse(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return nil, errors.New("not a valid https:// or http:// address")
	}
	return u, nil
}

// Get returns the body at an address. It tells progress how many bytes have arrived, and of how many if that is
// known. Its errors do not repeat the address.
func (c Client) Get(ctx context.Context, address string, progress func(bytes, total int64)) ([]byte, error) {
	if _, err := Parse(address); err != nil {
		return nil, err
	}
	ctx, cancel := WithDeadline(ctx)
	defer cancel()
	backoff := cmp.Or(c.Backoff, time.Second/2)
	for attempt := 1; ; attempt++ {
		data, err := c.once(ctx, address, progress)
		if err == nil {
			return data, nil
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		wait, retry := retryAfter(err)
		if !retry {
			return nil, err
		}
		if attempt == attempts {
			return nil, fmt.Errorf("%w (tried %d times)", err, attempts)
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(max(wait, backoff)):
			backoff *= 2
		}
	}
}

// WithDeadline bounds a download by [Deadline]. [context.Cause] then says so in words.
func WithDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, Deadline, fmt.Errorf("gave up after %v", Deadline))
}

func (c Client) once(ctx context.Context, address string, progress func(bytes, total int64)) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := cmp.Or(c.Stall, 20*time.Second)
	watchdog := time.AfterFunc(stall, func() { cancel(fmt.Errorf("timed out: the server sent nothing for %v", stall)) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, explain(ctx, err)
	}
	request.Header.Set("User-Agent", "schemadiff")
	reply, err := (&http.Client{CheckRedirect: checkRedirect}).Do(request) //nolint:bodyclose // It is, just below.
	if err != nil {
		return nil, explain(ctx, err)
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return nil, &StatusError{Code: reply.StatusCode, retryAfter: parseRetryAfter(reply.Header.Get("Retry-After"))}
	}
	if err := limit.Download.Check(reply.ContentLength); err != nil {
		return nil, err
	}
	var received int64
	data, err := limit.Download.ReadAll(io.TeeReader(reply.Body, observer(func(n int) {
		watchdog.Reset(stall)
		received += int64(n)
		progress(received, max(reply.ContentLength, 0))
	})))
	if err != nil {
		return nil, explain(ctx, err)
	}
	return data, nil
}

// observer is a writer that only tells how much passed.
type observer func(n int)

func (o observer) Write(p []byte) (int, error) {
	o(len(p))
	return len(p), nil
}

func checkRedirect(next *http.Request, via []*http.Request) error {
	next.Header.Del("Referer") // The query of the first address may be a credential.
	if len(via) >= maxRedirects {
		return refusal("too many redirects")
	}
	if via[len(via)-1].URL.Scheme == "https" && next.URL.Scheme != "https" {
		return refusal("refused a redirect from HTTPS to an insecure address")
	}
	return nil
}

// explain words a transport's error, without the address.
func explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("truncated reply: the connection closed early")
	}
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		err = urlErr.Err
	}
	if clean := Scrub(err.Error()); clean != err.Error() { // A malformed redirect is quoted.
		return errors.New(clean)
	}
	return err
}

// retryAfter reports whether another attempt may succeed, and how long the server asked us to wait.
func retryAfter(err error) (time.Duration, bool) {
	if status, ok := errors.AsType[*StatusError](err); ok {
		passing := status.Code == http.StatusTooManyRequests || status.Code == http.StatusRequestTimeout || status.Code >= 500
		return status.retryAfter, passing && status.retryAfter <= maxRetryAfter
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return 0, !dns.IsNotFound
	}
	_, tooLarge := errors.AsType[*limit.Error](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, refused := errors.AsType[refusal](err)
	return 0, !tooLarge && !untrusted && !refused
}

func parseRetryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseInt(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(header); err == nil {
		return time.Until(at)
	}
	return 0
}
