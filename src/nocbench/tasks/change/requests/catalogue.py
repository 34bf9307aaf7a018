"""Every kind of request."""

from nocbench.tasks.change.requests import bgp, gateways, links, maintenance, routing, security, vpns
from nocbench.tasks.change.requests.base import Request

REQUESTS: dict[str, Request] = {
    each.name: each
    for each in (
        maintenance.ReloadRouter(),
        maintenance.ReloadReflector(),
        maintenance.ReloadGateway(),
        maintenance.SpliceLink(),
        maintenance.MoveDuct(),
        maintenance.ReplaceOptics(),
        links.RotateLinkKey(),
        links.ChangeHellos(),
        links.RenumberLink(),
        links.ReturnLink(),
        links.DemoteLink(),
        gateways.MoveGateway(),
        routing.StopRedistributing(),
        bgp.RotateBgpPasswords(),
        bgp.RotateOnlyPassword(),
        bgp.StaticToBgp(),
        vpns.ChangeRouteTarget(),
        vpns.AddVpnSite(),
        security.OpenService(),
        security.FilterSubnet(),
        security.MoveManagement(),
    )
}
