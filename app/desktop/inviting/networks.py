"""The addresses at which a phone might reach this computer."""

from ipaddress import IPv4Address

import ifaddr

from forlorn.app.web.address import THIS_MACHINE

_VIRTUAL = ("docker", "br-", "veth", "virbr", "virtual", "vmnet", "vmware", "tun", "wsl", "vpn")


def addresses() -> dict[str, str]:
    """Each with its network's name, the likeliest to be the club's Wi-Fi first."""
    found = {
        IPv4Address(each.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    }

    def unlikeliness(ip: IPv4Address) -> tuple[bool, bool]:
        return any(word in found[ip].lower() for word in _VIRTUAL), not ip.is_private

    usable = (ip for ip in found if not (ip.is_loopback or ip.is_link_local))
    named = {str(ip): found[ip] for ip in sorted(usable, key=unlikeliness)}
    return named | {THIS_MACHINE: "this computer only"}
