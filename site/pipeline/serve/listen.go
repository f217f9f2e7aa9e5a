package serve

import (
	"cmp"
	"net"
	"slices"
	"strconv"
)

// Listen takes the first free port of count, from port upwards.
func Listen(host string, port, count int) (net.Listener, error) {
	var first error
	for offset := range count {
		listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port+offset)))
		if err == nil {
			return listener, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// Origins gives a listener's address for this machine, and those for other devices.
func Origins(listener net.Listener) (local string, network []string) {
	address := listener.Addr().(*net.TCPAddr)
	origin := func(ip net.IP) string { return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(address.Port)) }
	switch {
	case address.IP.IsLoopback():
		return origin(address.IP), nil
	case !address.IP.IsUnspecified():
		return origin(address.IP), []string{origin(address.IP)}
	}
	own, _ := net.InterfaceAddrs()
	for _, candidate := range own {
		if subnet, ok := candidate.(*net.IPNet); ok && subnet.IP.To4() != nil && subnet.IP.IsGlobalUnicast() {
			network = append(network, origin(subnet.IP))
		}
	}
	return origin(net.IPv4(127, 0, 0, 1)), slices.Compact(network)
}
