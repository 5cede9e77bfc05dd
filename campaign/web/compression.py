from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Compresses pages, JSON and static files. Streams and downloads pass untouched: gzip would hold them back."""

    async def __acall__(self, request: HttpRequest) -> HttpResponseBase:
        response = await self.get_response(request)  # type: ignore[misc]
        if response.streaming and response.status_code == 200 and request.path.startswith(settings.STATIC_URL):
            file = response
            response = HttpResponse(b"".join([part async for part in file]), headers=file.headers)
            del response["ETag"]  # gzip would weaken it, and ServeStatic only matches strong ones.
            await sync_to_async(file.close)()
        if response.streaming:
            return response
        return await sync_to_async(self.process_response)(request, response)
