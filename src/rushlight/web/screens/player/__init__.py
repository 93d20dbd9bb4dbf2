"""What a phone is sent. No route here asks for the GM's secret, so each must ask for its own."""

from rushlight.web.screens.player import acting, joining, making, playing

ROUTERS = (joining.router, playing.router, making.router, acting.router)
