name="MCP Bridge Reports"
version="1"
supported_version="v4.*"
tags={
	"Utilities"
}
