package known

// effectCalls lists the calls that act on the world outside the process.
var effectCalls = []row[Role]{
	{Publish, "net/http", "Get Head Post PostForm Client.Do Client.Get Client.Head Client.Post Client.PostForm"},
	{Publish, "net/http", "Error ResponseWriter.Write ResponseWriter.WriteHeader"},
	{Publish, "net", "Conn.Write"},
	{Publish, "encoding/json", "Encoder.Encode"},
	{APIWrite, "k8s.io/client-go/kubernetes/typed/core/v1", "NodeExpansion.PatchStatus"},
	{Publish, "os", "WriteFile"},
	{Publish, "google.golang.org/grpc/health", "Server.SetServingStatus"},
	{Publish, "k8s.io/client-go/rest", "Request.Body"},
}
