package host

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
)

// FromCommandLine reads an agent's settings from flags. Its jobs come from
// standard input, one a line, each a list of labels such as "zone=a,disk=ssd".
// An empty line is local work. Verdicts go to standard output.
func FromCommandLine() (Config, error) {
	kubeconfig := flag.String("kubeconfig", "", "kubeconfig `file` of a cluster that you can throw away")
	name := flag.String("node", "", "`name` of the node to register")
	runtime := flag.String("runtime", "", "`host:port` that accepts connections while the runtime is healthy")
	flag.Parse()
	if *kubeconfig == "" || *name == "" || *runtime == "" {
		return Config{}, errors.New("-kubeconfig, -node and -runtime are all required")
	}

	restConfig, err := clientcmd.BuildConfigFromFlags("", *kubeconfig)
	if err != nil {
		return Config{}, fmt.Errorf("reading -kubeconfig: %w", err)
	}
	client, err := kubernetes.NewForConfig(restConfig)
	if err != nil {
		return Config{}, fmt.Errorf("using -kubeconfig: %w", err)
	}
	jobs := make(chan Job)
	go readJobs(jobs)
	return Config{
		NodeName: *name,
		Client:   client,
		Runtime:  tcpRuntime(*runtime),
		Jobs:     jobs,
		Period:   time.Second,
		Budget:   10 * time.Second,
	}, nil
}

func readJobs(jobs chan<- Job) {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		needs, err := labels.ConvertSelectorToLabelsMap(lines.Text())
		if err != nil {
			log.Printf("job %q: %v", lines.Text(), err)
			continue
		}
		offer(jobs, needs)
	}
	if err := lines.Err(); err != nil {
		log.Printf("reading jobs: %v", err)
	}
}

func offer(jobs chan<- Job, needs labels.Set) {
	jobs <- Job{Needs: needs, Answer: func(verdict Verdict) {
		fmt.Printf("%s %q\n", verdict, needs)
		if verdict == Deferred {
			time.AfterFunc(time.Second, func() { offer(jobs, needs) })
		}
	}}
}

// A tcpRuntime is the address of a runtime.
type tcpRuntime string

func (address tcpRuntime) Probe(ctx context.Context) error {
	var dialer net.Dialer
	conn, err := dialer.DialContext(ctx, "tcp", string(address))
	if err != nil {
		return err
	}
	return conn.Close()
}
