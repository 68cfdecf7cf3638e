import { useEffect, useState } from 'react';

/** Those that are connected, without the system's stand-in for its default. */
export function useDevices(kind: MediaDeviceKind): MediaDeviceInfo[] {
  const [devices, setDevices] = useState<MediaDeviceInfo[]>([]);
  useEffect(() => {
    const list = (): void => void navigator.mediaDevices.enumerateDevices().then(setDevices);
    list();
    navigator.mediaDevices.addEventListener('devicechange', list);
    return () => navigator.mediaDevices.removeEventListener('devicechange', list);
  }, []);
  return devices.filter((device) => device.kind === kind && device.deviceId !== 'default' && device.deviceId !== '');
}
