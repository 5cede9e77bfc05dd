FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/turnwright && /opt/turnwright/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/turnwright /opt/turnwright
RUN useradd --system turnwright && install -d -o turnwright -m 700 /data
ENV PATH=/opt/turnwright/bin:$PATH TURNWRIGHT_DATA=/data TURNWRIGHT_IN_CONTAINER=true PYTHONUNBUFFERED=1
USER turnwright
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["turnwright"]
CMD ["serve", "--host", "0.0.0.0"]
